package harness

import (
	"net"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/net/websocket"

	"github.com/nqlab/nqlab/internal/install/home"
)

// Attach returns a Server for a JupyterLab that something else starts and stops,
// such as a hub. It has no Cmd and no Log.
func Attach(t testing.TB, url, token string) *Server {
	return &Server{URL: url, Token: token, t: t}
}

// StartHubKernel starts nqlab's kernel on a hub's server, which takes no token in an address.
func (s *Server) StartHubKernel() *Kernel {
	s.t.Helper()
	k := &Kernel{t: s.t, server: s}
	s.Call(http.MethodPost, "api/kernels", map[string]string{"name": home.KernelName}, k)
	config, err := websocket.NewConfig("ws"+strings.TrimPrefix(s.URL, "http")+"api/kernels/"+k.ID+"/channels", s.URL)
	Must(s.t, err)
	config.Header.Set("Authorization", "token "+s.Token)
	conn, err := net.Dial("tcp", "127.0.0.1:"+config.Location.Port()) // Go does not know the names under localhost
	Must(s.t, err)
	k.socket, err = websocket.NewClient(config, conn)
	Must(s.t, err)
	s.t.Cleanup(func() { _ = k.socket.Close() })
	return k
}
