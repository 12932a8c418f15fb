//go:build !linux && !darwin

package clock

import "time"

// threadTime returns 0: here a thread has no clock fine enough to time a game.
func threadTime() time.Duration { return 0 }
