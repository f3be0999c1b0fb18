package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// heapGrowth is GOGC, unless that is set. At the default, a burst of large sources would double the heap.
	heapGrowth = 50
	// A role's live heap is small and its garbage plentiful, so without a floor it collects all the time.
	roleHeapFloor = 56 << 20
	// Nearly all that a scan allocates is live until it ends, so an early collection frees nothing.
	scanHeapFloor = 128 << 20
	// The first collection is due at 4 MB times this percentage, which leaves a scan about 90 MB above its floor.
	earlyHeapGrowth = 5600
)

// heapFloor counts as live heap, which spaces collections out. It is never touched, so it takes no memory.
var heapFloor []byte //nolint:unused // It only has to stay reachable.

func paceCollectorForRoles() {
	heapFloor = make([]byte, roleHeapFloor)
	setGrowth(heapGrowth)
}

// paceCollectorForScans spares most scans any collection.
func paceCollectorForScans() {
	// Nothing reads a scan's memory profile, and sampling it costs a fiftieth of the time.
	runtime.MemProfileRate = 0
	setGrowth(earlyHeapGrowth)
	// Laid any later, the floor could land on pages that were used, and clearing those would touch all of it.
	heapFloor = make([]byte, scanHeapFloor)
	// Nothing refers to the new object, so the first collection frees it and ends the early pace.
	runtime.AddCleanup(new(*int), setGrowth, heapGrowth)
}

func setGrowth(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
