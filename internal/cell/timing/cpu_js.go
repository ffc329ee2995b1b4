package timing

import "time"

// cpuTimes has nothing to report: a browser keeps the processor time to itself.
func cpuTimes() (user, sys time.Duration) { return 0, 0 }
