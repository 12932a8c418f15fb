package memory

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Exhausted returns a channel that gets the bytes that were available, once the process has all but used them up. Go
// cannot recover from a failed allocation, and the system kills without a word, so the time to stop is just before.
func Exhausted() <-chan int64 {
	exhausted := make(chan int64, 1)
	go func() {
		const every = 10 * time.Millisecond
		time.Sleep(every) // a short command need not read the limits at all
		room := fromSystem()
		if room == unlimited {
			return
		}
		room += inUse()
		most := room / 10 * 9
		for range time.Tick(every) {
			// Left to itself, the collector lets garbage grow as large as the data that is alive.
			if inUse() > room/4 {
				debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), most))
			}
			if inUse() > most {
				if runtime.GC(); inUse() > most {
					exhausted <- room
					return
				}
			}
		}
	}()
	return exhausted
}

// inUse returns the bytes of the heap's objects, with any garbage among them.
func inUse() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
