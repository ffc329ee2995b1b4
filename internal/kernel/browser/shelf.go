//go:build js

package main

import (
	"context"
	"slices"

	"github.com/nqlab/nqlab/internal/kernel/browser/catalog"
	"github.com/nqlab/nqlab/internal/kernel/library"
)

// A shelf is a [library.Catalog] that downloads a package when it is first asked for.
type shelf struct{ catalog.Catalog }

func (s *shelf) Standard() []string { return s.Catalog.Standard }

func (s *shelf) List(_ context.Context, paths []string) (found []library.Listing, err error) {
	all := slices.Clone(paths)
	for _, path := range paths {
		all = append(all, s.Packages[path].Deps...)
	}
	var bundles []any
	for _, path := range slices.Compact(slices.Sorted(slices.Values(all))) {
		pkg, has := s.Packages[path]
		if has {
			bundles = append(bundles, map[string]any{"Name": pkg.Bundle.Name, "Size": pkg.Bundle.Size})
		} else {
			pkg.ImportPath, pkg.Error = path, &library.ListError{Err: s.whyMissing(path)}
		}
		found = append(found, pkg.Listing)
	}
	_, err = await(worker.Call("unpack", bundles))
	return found, err
}

func (s *shelf) whyMissing(path string) string {
	if slices.Contains(s.Standard(), path) {
		return "this package needs a network or an operating system, which a cell in a browser lacks. " + remedy
	}
	return "in a browser, cells have only Go's standard library and nqlab's packages. " + remedy
}
