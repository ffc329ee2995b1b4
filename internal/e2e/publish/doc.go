// Package publish tests published sites in a real browser, on a host that sets no header and serves them under a sub-path.
package publish
