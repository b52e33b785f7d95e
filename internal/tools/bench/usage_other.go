//go:build !linux

package main

import (
	"os"
	"time"
)

// Memory and processor time are measured on Linux only.

func forgetOwnPeak()                   {}
func finalPeak(*os.ProcessState) int64 { return 0 }
func livePeak(int) int64               { return 0 }
func cpuTime(int) time.Duration        { return 0 }
func hardware() string                 { return "" }
