package source

import (
	"iter"
	"path"
	"slices"
	"strings"
)

func (g *gatherer) solidityImportsOf(file File) []string {
	imports := withoutRepeats(solidityImports(file.Text))
	if len(imports) == 0 {
		return nil
	}
	var imported []string
	from, name := g.importerAt(file.Path), g.shown(file.Path)
	for _, written := range imports {
		if !g.countImport() || len(written) > maxPathBytes {
			continue
		}
		for at := range g.solidityCandidates(from, written) {
			if g.isFile(at) {
				imported = append(imported, at)
				g.links = append(g.links, link{name, written, g.shown(at)})
				break
			}
			if g.err != nil {
				break
			}
		}
	}
	return imported
}

// importer is a file and the folders above it, nearest first, from which its imports are sought.
type importer struct {
	path string
	// roots are those of Solidity projects. A dependency's own root comes after the project's,
	// whose remappings overrule it.
	roots, others []string
	nodeModules   []string
}

func (g *gatherer) importerAt(at string) importer {
	from, known := g.importers[path.Dir(at)]
	from.path = at
	if known {
		return from
	}
	var ofDependencies []string
	for above := range ancestors(at) {
		if g.manifestOf(above).solidity {
			from.roots = append(from.roots, above)
		} else {
			from.others = append(from.others, above)
		}
		if g.isDependency(above) {
			from.roots, ofDependencies = nil, append(ofDependencies, from.roots...)
		}
		// The other two are where pnpm and Remix keep packages.
		for _, packages := range under(above, "node_modules", "node_modules/.pnpm/node_modules", ".deps/npm") {
			if g.tree.kind(packages) == folder {
				from.nodeModules = append(from.nodeModules, packages)
			}
		}
	}
	from.roots = append(from.roots, ofDependencies...)
	g.importers[path.Dir(at)] = from
	return from
}

// solidityCandidates yields the places where Foundry, Hardhat or Remix would look for an import.
func (g *gatherer) solidityCandidates(from importer, written string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if isRelative(written) {
			yield(unitName(from.path, written))
			return
		}
		offer := func(candidates ...string) bool {
			return !slices.ContainsFunc(candidates, func(at string) bool { return !yield(at) })
		}
		for _, root := range from.roots {
			if !offer(g.remapped(root, from.path, written)...) {
				return
			}
		}
		for _, packages := range from.nodeModules {
			if !offer(path.Join(packages, written)) {
				return
			}
		}
		for _, above := range slices.Concat(from.roots, from.others) {
			if !offer(path.Join(above, written)) || !g.inLibraries(above, written, offer) {
				return
			}
		}
		// The remapping may be missing, but the file is still imported.
		offer(g.testsByEnding()[ending(written)])
	}
}

// ending is a file's name with that of its folder.
func ending(at string) string { return path.Base(path.Dir(at)) + "/" + path.Base(at) }

func (g *gatherer) testsByEnding() map[string]string {
	if g.testEndings == nil {
		g.testEndings = map[string]string{}
		for _, at := range g.tests {
			g.testEndings[ending(at)] = at
		}
	}
	return g.testEndings
}

func (g *gatherer) remapped(root, from, written string) []string {
	if name, found := Remap(g.manifestOf(root).remappings, strings.TrimPrefix(from[len(root):], "/"), written); found {
		return under(root, name)
	}
	return nil
}

// inLibraries offers what the remappings that Foundry infers lead to: each package by its folder's
// name, then those that the packages declare. It returns false once an offer does.
func (g *gatherer) inLibraries(root, written string, offer func(...string) bool) bool {
	libraries := g.manifestOf(root).libraries
	// The /lib of a disk is the system's.
	if libraries == nil && (root != "/" || g.packed || g.manifestOf(root).solidity) {
		libraries = []string{strings.TrimSuffix(root, "/") + "/lib"}
	}
	name, rest, _ := strings.Cut(written, "/")
	for _, library := range libraries {
		if g.tree.kind(library) != folder || path.Base(library) == "node_modules" {
			continue
		}
		named := path.Join(library, name)
		for _, sources := range g.manifestOf(named).sources {
			if !offer(path.Join(sources, rest)) {
				return false
			}
		}
		if !offer(under(named, "src/"+rest, "contracts/"+rest, rest)...) {
			return false
		}
		packages, _ := g.tree.list(library) // an unreadable dependency is an unresolved import
		g.lookups += len(packages)
		for _, pkg := range under(library, packages...) {
			if !offer(g.remapped(pkg, pkg, written)...) || !offer(path.Join(pkg, "lib", name, "src", rest)) {
				return false
			}
		}
	}
	return true
}
