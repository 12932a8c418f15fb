// Package clock measures wall and processor time.
package clock

import "time"

// Stopwatch measures the time that passes and the processor time that the process uses.
type Stopwatch struct {
	wall time.Time
	cpu  time.Duration
}

// Start returns a running stopwatch.
func Start() Stopwatch { return Stopwatch{time.Now(), processTime()} }

// Lap returns the times since the start or the last lap. A child process's processor time counts once the
// child has ended, except on Windows.
func (s *Stopwatch) Lap() (wall, cpu time.Duration) {
	last := *s
	*s = Start()
	return s.wall.Sub(last.wall), s.cpu - last.cpu
}

// GameTimer times one short task after another on one goroutine, leaving out the time for which a busy
// machine kept that goroutine waiting.
//
// The thread's own clock costs a system call, so it is read only once the wall clock has moved by longWait.
// Any long wait then ends in a reading, and is taken off the task that it fell in.
type GameTimer struct {
	epoch       time.Time
	began, read time.Duration // since the epoch: the start of this task, and the last reading
	thread      time.Duration // that reading
}

const longWait = 200 * time.Microsecond

// Reset starts timing a task. The goroutine must be locked to its thread.
func (t *GameTimer) Reset() { *t = GameTimer{epoch: time.Now(), thread: threadTime()} }

// Lap ends a task and starts the next. It returns the task's time by the clock, and that less any waiting.
// Where threads have no clock, the two are equal.
func (t *GameTimer) Lap() (wall, busy time.Duration) {
	now := time.Since(t.epoch)
	wall, t.began = now-t.began, now
	if now-t.read < longWait || t.thread == 0 {
		return wall, wall
	}
	thread := threadTime()
	waited := (now - t.read) - (thread - t.thread)
	t.read, t.thread = now, thread
	return wall, wall - min(max(waited, 0), wall)
}
