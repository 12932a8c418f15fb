//go:build !unix && !windows

package clock

import "time"

// processTime returns 0: WebAssembly has no clock of processor time.
func processTime() time.Duration { return 0 }
