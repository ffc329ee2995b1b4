package charts

// replayData is what the script needs to show the board at any step: see frames.js in package chartjs.
type replayData struct {
	N     int     `json:"n"`
	Fixed []int   `json:"fixed"`
	Steps [][]int `json:"steps"`
	Cost  string  `json:"cost"`
}
