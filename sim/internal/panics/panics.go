// Package panics keeps a fault in a player from ending the whole program.
package panics

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// RecoverAs turns a panic into an error that says where it happened. It must be deferred.
func RecoverAs(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic%s: %v", panicSite(), cause)
	}
}

func panicSite() string {
	const skip = 3 // Callers, panicSite and RecoverAs
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(skip, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if !strings.Contains(frame.Function, "runtime.") {
			return fmt.Sprintf(" at %s:%d", path.Base(frame.File), frame.Line)
		}
	}
	return ""
}
