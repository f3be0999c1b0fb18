package source

import (
	"path"
	"slices"
	"strings"
)

// rustModule is what `mod` or include! brings in.
type rustModule struct {
	// places are where it may be, relative to the declaring file's folder. An inline module has none.
	places   []string
	testOnly bool
}

func rustModules(at, text string) []rustModule {
	type scope struct {
		folder   string
		depth    int
		testOnly bool
	}
	var modules []rustModule
	var explicitPath string
	var testOnly bool
	stem := strings.TrimSuffix(path.Base(at), path.Ext(at))
	scopes := []scope{{depth: -1}}
	code := tokens{rest: text, language: Rust}
	unread := min(len(afterLast(text, "mod")), len(afterLast(text, "include")))
	for len(code.rest) > unread && len(modules) <= maxImports {
		token, outer := code.next(), scopes[len(scopes)-1]
		switch {
		case token == "#" && code.accept("[", "cfg", "(", "test", ")", "]"):
			testOnly = true
		case token == "path" && code.accept("="):
			explicitPath, _ = unquote(code.next())
		case token == "include" && code.accept("!", "("):
			if included, isString := unquote(code.next()); isString {
				modules = append(modules, rustModule{[]string{unescape(included)}, outer.testOnly || testOnly})
			}
		case token == "mod":
			code.accept("r", "#")
			name := path.Join(outer.folder, code.next())
			module := rustModule{testOnly: outer.testOnly || testOnly}
			if len(name) <= maxPathBytes && code.accept("{") {
				scopes = append(scopes, scope{name, code.depth, module.testOnly})
			} else if code.accept(";") {
				// Whether this file is a crate's root decides between the two pairs; both are tried.
				places := []string{stem + "/" + name + ".rs", stem + "/" + name + "/mod.rs", name + ".rs", name + "/mod.rs"}
				if stem == "lib" || stem == "main" || stem == "mod" {
					places = places[2:]
				}
				if explicitPath != "" {
					places = slices.Insert(places, 0, path.Join(outer.folder, unescape(explicitPath)))
				}
				module.places = places
			}
			modules = append(modules, module)
			explicitPath, testOnly = "", false
		case token == ";" || token == "{" || token == "}":
			explicitPath, testOnly = "", false
			if code.depth < outer.depth && len(scopes) > 1 {
				scopes = scopes[:len(scopes)-1]
			}
		}
	}
	return modules
}

func (g *gatherer) findRustModule(from string, module rustModule) (string, bool) {
	places := under(path.Dir(from), module.places...)
	if i := slices.IndexFunc(places, g.isFile); i >= 0 {
		return places[i], true
	}
	return "", false
}

// rustImportsOf returns a file's modules, its crate's root, and the roots of the crates beside it
// that its crate depends on.
func (g *gatherer) rustImportsOf(file File) []string {
	var imported []string
	for _, module := range rustModules(file.Path, file.Text) {
		if !g.countImport() || module.testOnly {
			continue
		}
		if at, found := g.findRustModule(file.Path, module); found {
			imported = append(imported, at)
		}
	}
	for above := range ancestors(file.Path) {
		crate := g.manifestOf(above)
		if !crate.cargo {
			continue
		}
		roots := slices.Clone(crate.crateRoots)
		if slices.Contains(roots, file.Path) {
			for _, pkg := range crate.packages {
				roots = append(roots, g.manifestOf(pkg).crateRoots...)
			}
		}
		return append(imported, slices.DeleteFunc(roots, func(at string) bool { return !g.isFile(at) })...)
	}
	return imported
}

// withoutRustTests moves the modules declared under #[cfg(test)], whatever their names, from found
// to the tests. One that is also declared for the real build comes back when that is followed.
func (g *gatherer) withoutRustTests(found []string) []string {
	testOnly, size := map[string]bool{}, 0
	for _, from := range found {
		if g.err != nil || languageOfExtension[extension(from)] != Rust || g.tree.kind(from) != regular {
			continue
		}
		data, _ := g.tree.read(from, MaxBytes) // a fault is reported when the file is taken
		size += len(data)
		if size > maxProjectBytes && !g.listOnly {
			g.fail(checkProjectSize(g.name, 0, size))
			return nil
		}
		text := string(data)
		if !strings.Contains(text, "cfg(test)") {
			continue
		}
		for _, module := range rustModules(from, text) {
			if !g.countImport() || !module.testOnly {
				continue
			}
			if at, ok := g.findRustModule(from, module); ok && at != from && !g.isCrateRoot(at) {
				testOnly[at] = true
				testOnly[strings.TrimSuffix(strings.TrimSuffix(at, ".rs"), "/mod")] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(found), func(at string) bool {
		isTest := testOnly[at]
		for above := range ancestors(at) {
			isTest = isTest || testOnly[above] && extension(at) == ".rs" && !g.isCrateRoot(at)
		}
		if isTest {
			g.tests = append(g.tests, at)
		}
		return isTest
	})
}

func (g *gatherer) isCrateRoot(at string) bool {
	for above := range ancestors(at) {
		if slices.Contains(g.manifestOf(above).crateRoots, at) {
			return true
		}
	}
	return path.Base(at) == "lib.rs" || path.Base(at) == "main.rs"
}
