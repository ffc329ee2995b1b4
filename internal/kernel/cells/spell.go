package cells

import (
	"encoding/hex"
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/source"
)

// A spelling is a type in a form that outlasts one check.
type spelling struct {
	code  string // for generated code; "" if code cannot name the type
	shown string // for the reader
	shape string // changes if the notebook declares a part of the type in another way
}

// Generated code knows each package by an alias, which spells out its path, and which no reader's code hides.
const aliasPrefix = "_nqp"

var (
	aliasUse   = regexp.MustCompile(`\b` + aliasPrefix + `(\w+)\.`)
	escapedOne = regexp.MustCompile(`_[0-9a-f]{2}`)
)

func alias(path string) string { return aliasPrefix + escape(path) }

// escape turns any text into a part of an identifier.
func escape(text string) string {
	var escaped []byte
	for _, c := range []byte(text) {
		if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' {
			escaped = append(escaped, c)
		} else {
			escaped = fmt.Appendf(escaped, "_%02x", c)
		}
	}
	return string(escaped)
}

// aliasesIn returns the imports that generated code needs, and their paths.
func aliasesIn(code string) (specs []source.Import, paths []string) {
	names := map[string]bool{}
	for _, match := range aliasUse.FindAllStringSubmatch(code, -1) {
		names[match[1]] = true
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		path := escapedOne.ReplaceAllStringFunc(name, func(escaped string) string {
			c, _ := hex.DecodeString(escaped[1:])
			return string(c)
		})
		specs, paths = append(specs, source.Import{Name: aliasPrefix + name, Path: path}), append(paths, path)
	}
	return specs, paths
}

// Importable reports whether a cell may import a package.
func Importable(path string) bool {
	parts := strings.Split(path, "/")
	return !slices.Contains(parts, "internal") && !slices.Contains(parts, "vendor")
}

const mainPackage = "main"

func qualify(pkg *types.Package) string {
	if pkg.Path() == mainPackage {
		return ""
	}
	return alias(pkg.Path())
}

// codeOf returns the code for something at the top level of a package.
func codeOf(obj types.Object) string {
	return strings.TrimPrefix(qualify(obj.Pkg())+"."+obj.Name(), ".")
}

var qualifiedName = regexp.MustCompile(`"(?:\\.|[^"\\])*"|([\w~/-]+(?:\.[\w~/-]+)*)\.([\pL_][\pL\pN_]*)`)

// fromPaths turns text whose names are qualified by import paths, as package
// carry writes it, into code. It returns "" if a package cannot be imported.
func fromPaths(text string) string {
	importable := true
	code := qualifiedName.ReplaceAllStringFunc(text, func(match string) string {
		switch parts := qualifiedName.FindStringSubmatch(match); {
		case parts[1] == "": // a field's tag
			return match
		case parts[1] == mainPackage:
			return parts[2]
		case !Importable(parts[1]):
			importable = false
			return match
		default:
			return alias(strings.ReplaceAll(parts[1], "%2e", ".")) + "." + parts[2]
		}
	})
	if !importable {
		return ""
	}
	return code
}

func spell(t types.Type) spelling {
	s := spelling{shown: types.TypeString(t, ByName), shape: types.TypeString(types.Unalias(t), nil)}
	if !nameable(t) {
		t = types.Unalias(t)
	}
	if nameable(t) {
		s.code = types.TypeString(t, qualify)
	}
	for _, own := range ownTypesIn(t) {
		s.shape += "; " + types.TypeString(own.Type().Underlying(), nil)
	}
	return s
}

// ownTypesIn returns the notebook's types that t is made of.
func ownTypesIn(t types.Type) (own []*types.TypeName) {
	var visit func(types.Type)
	visit = func(t types.Type) {
		if named, ok := t.(interface{ Obj() *types.TypeName }); ok && IsOwn(named.Obj()) && !slices.Contains(own, named.Obj()) {
			own = append(own, named.Obj())
			visit(types.Unalias(t))
			visit(t.Underlying())
		}
		for _, part := range partsOf(t) {
			visit(part)
		}
	}
	visit(t)
	return own
}

// holds reports whether a value of type t, or a part of it, has an underlying type that matches.
func holds(t types.Type, matches func(types.Type) bool) bool {
	seen := map[types.Type]bool{}
	var visit func(types.Type) bool
	visit = func(t types.Type) bool {
		if t = t.Underlying(); seen[t] {
			return false
		}
		seen[t] = true
		return matches(t) || slices.ContainsFunc(partsOf(t), visit)
	}
	return t != nil && visit(t)
}

func isDynamic(t types.Type) bool {
	_, isFunc := t.(*types.Signature)
	return isFunc || types.IsInterface(t)
}

func isReference(t types.Type) bool {
	switch t.(type) {
	case *types.Pointer, *types.Map, *types.Slice, *types.Chan:
		return true
	}
	return isDynamic(t)
}

// ByName qualifies names as a cell does.
func ByName(pkg *types.Package) string {
	if pkg.Path() == mainPackage {
		return ""
	}
	return pkg.Name()
}

// IsOwn reports whether the notebook declares obj.
func IsOwn(obj types.Object) bool { return obj.Pkg() != nil && obj.Pkg().Path() == mainPackage }

func isTopLevel(obj types.Object) bool { return obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope() }

// visible reports whether a later cell can write the name of obj.
func visible(obj types.Object) bool {
	return obj.Pkg() == nil || IsOwn(obj) || obj.Exported() && Importable(obj.Pkg().Path())
}

func nameable(t types.Type) bool {
	switch t := t.(type) {
	case *types.Basic:
		return t.Kind() != types.Invalid && t.Info()&types.IsUntyped == 0
	case *types.TypeParam:
		return false
	case interface{ Obj() *types.TypeName }:
		if obj := t.Obj(); !visible(obj) || obj.Pkg() != nil && !isTopLevel(obj) {
			return false
		}
	case *types.Struct:
		for field := range t.Fields() {
			if !field.Exported() && !IsOwn(field) {
				return false
			}
		}
	case *types.Interface:
		for method := range t.ExplicitMethods() {
			if !method.Exported() && !IsOwn(method) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(partsOf(t), func(part types.Type) bool { return !nameable(part) })
}

// partsOf returns the types that are written within t.
func partsOf(t types.Type) (parts []types.Type) {
	switch t := t.(type) {
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case interface{ TypeArgs() *types.TypeList }:
		return slices.Collect(t.TypeArgs().Types())
	case *types.Signature:
		return []types.Type{t.Params(), t.Results()}
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	case *types.Interface:
		parts = slices.Collect(t.EmbeddedTypes())
		for method := range t.ExplicitMethods() {
			parts = append(parts, method.Type())
		}
	}
	return parts
}
