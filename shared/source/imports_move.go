package source

import (
	"path"
	"slices"
	"strings"
)

// moveFrameworks are addresses whose functions the scanner knows without their source.
var moveFrameworks = []string{"std", "sui", "aptos_std", "aptos_framework", "aptos_token", "aptos_token_objects"}

// moveImportsOf returns the modules that a file names, from its own package and those that it
// depends on by path. A module is looked for in the file of the same name, as is the custom.
func (g *gatherer) moveImportsOf(file File) []string {
	var packages []string
	for above := range ancestors(file.Path) {
		if m := g.manifestOf(above); m.move {
			packages = append([]string{above}, m.packages...)
			break
		}
	}
	if len(packages) == 0 {
		return nil
	}
	var imported []string
	for _, name := range moveModules(file.Text) {
		for _, pkg := range packages {
			if at := g.moveSourcesOf(pkg)[name]; g.err == nil && g.isFile(at) {
				imported = append(imported, at)
				break
			}
		}
		if g.err != nil {
			break
		}
	}
	return imported
}

// moveModules returns the words that follow an address: module names, among others.
func moveModules(text string) []string {
	var names []string
	code := tokens{rest: text, language: Move}
	for address, token := "", code.next(); token != ""; address, token = token, code.next() {
		if token != "::" || !isWord(address) || slices.Contains(moveFrameworks, address) {
			continue
		}
		if !code.accept("{") {
			names = append(names, code.next())
			continue
		}
		for depth := code.depth; code.depth >= depth && code.rest != ""; {
			if name := code.next(); code.depth == depth && isWord(name) {
				names = append(names, name)
			}
		}
	}
	return withoutRepeats(names)
}

// moveSourcesOf maps the names of a package's source files, less the extension, to their paths.
func (g *gatherer) moveSourcesOf(pkg string) map[string]string {
	if sources, known := g.moveSources[pkg]; known {
		return sources
	}
	sources, seen := map[string]string{}, map[string]bool{}
	for queue := under(pkg, "sources"); len(queue) > 0; queue = queue[1:] {
		identity := g.tree.identity(queue[0])
		if seen[identity] {
			continue
		}
		seen[identity] = true
		names, _ := g.tree.list(queue[0]) // an unreadable dependency is no worse than an absent one
		for _, at := range under(queue[0], names...) {
			if g.tree.kind(at) == folder {
				queue = append(queue, at)
			} else if name, isMove := strings.CutSuffix(path.Base(at), ".move"); isMove {
				sources[name] = at
			}
		}
	}
	g.moveSources[pkg] = sources
	return sources
}
