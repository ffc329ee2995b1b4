package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/nqlab/nqlab/internal/install/setup"
	"github.com/nqlab/nqlab/internal/publish"
)

func init() { register(newPublishCommand) }

func newPublishCommand(app *App) *cobra.Command {
	var out, title string
	var serve bool
	var port uint16
	cmd := &cobra.Command{
		Use:   "publish NOTEBOOK... [FILE...]",
		Short: "Make a web site in which notebooks run without installing anything",
		Long: `Make a static web site of notebooks, and of the files that they need. Readers can
change and run each cell: Go compiles it in their browser. Speaker's notes are left
out, and an assignment that still has its answers is refused.`,
		Example: "  nqlab publish notebooks/[0-9]*.ipynb --out site\n  nqlab publish notebooks/[0-9]*.ipynb --serve",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if out == "" && !serve {
				return badInput(errors.New("say where the site goes: --out FOLDER, or --serve to try it"))
			}
			contents, err := publish.Read(paths)
			if err != nil {
				return badInput(err)
			}
			for _, note := range contents.Notes {
				cmd.PrintErrln(note)
			}
			inst, err := app.setUp(cmd, setup.Options{Hurry: true})
			if err != nil {
				return err
			}
			parts, err := inst.EnsurePublishing(cmd.Context(), cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			site, err := publish.Build(contents, parts, title)
			if err != nil {
				return err
			}
			if out != "" {
				if err := site.Write(out); err != nil {
					return err
				}
				fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s (%d files, %.0f MB). Put that folder on any static host.\n", out, len(site), float64(site.Size())/1e6)
			}
			if serve {
				return serveSite(cmd, site, port)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "write the site into this `FOLDER`")
	cmd.Flags().BoolVar(&serve, "serve", false, "serve the site on 127.0.0.1, until Ctrl-C")
	cmd.Flags().Uint16Var(&port, "port", 0, "the `PORT` for --serve (default: any that is free)")
	cmd.Flags().StringVar(&title, "title", "Lectures", "the heading of the front page")
	return cmd
}

func serveSite(cmd *cobra.Command, site publish.Site, port uint16) error {
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(port)))
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Open http://%s/ in your browser. Ctrl-C ends the server.\n", listener.Addr())
	server := &http.Server{Handler: site, ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(cmd.Context(), func() { _ = server.Close() })() // Serve reports what matters
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
