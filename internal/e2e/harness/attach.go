package harness

import "testing"

// Attach returns a Server for a JupyterLab that something else starts and stops,
// such as a hub. It has no Cmd and no Log.
func Attach(t testing.TB, url, token string) *Server {
	return &Server{URL: url, Token: token, t: t}
}
