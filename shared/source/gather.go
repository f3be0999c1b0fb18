package source

import (
	"cmp"
	"errors"
	"slices"
)

// gatherer collects one project from a tree: first its own files, then whatever those import.
type gatherer struct {
	name string
	tree tree
	// named holds the paths that were asked for, and folders those of them that are folders.
	named   []string
	folders map[string]bool
	// packed says that the tree is an upload, whose sender expects all of it to be scanned.
	packed bool
	// listOnly lifts the limits of a project and keeps no text.
	listOnly bool
	// opened holds files that the caller has read already.
	opened map[string]File

	manifests map[string]*manifest
	importers map[string]importer
	walked    map[visit]bool
	// taken says of each file that was looked at whether it is reported on.
	taken map[string]bool
	// queue holds the files whose imports are yet to be followed.
	queue       []File
	moveSources map[string]map[string]string
	testEndings map[string]string

	files                   []File
	unread                  []Unread
	links                   []link
	tests, ignoredManifests []string
	outputs, deadLinks      []string
	hidden, dependencies    []string

	size, imports, lookups, remappings, manifestBytes int
	err                                               error
}

func newGatherer(name string, t tree) *gatherer {
	return &gatherer{
		name: name, tree: t, folders: map[string]bool{},
		manifests: map[string]*manifest{}, importers: map[string]importer{},
		walked: map[visit]bool{}, taken: map[string]bool{}, moveSources: map[string]map[string]string{},
	}
}

func (g *gatherer) addFolder(at string) { g.named, g.folders[at] = append(g.named, at), true }

// fail stops the gathering at its next step.
func (g *gatherer) fail(err error) { g.err = cmp.Or(g.err, err) }

func (g *gatherer) shown(at string) string { return shown(g.tree.display(at)) }

func (g *gatherer) gather() error {
	var found []string
	for _, at := range g.named {
		if !g.folders[at] {
			g.take(at, true)
			continue
		}
		testsBefore := len(g.tests)
		inFolder := g.walk(at, own, nil)
		// In a folder with nothing else to scan, the tests are what was meant.
		if len(inFolder) == 0 {
			inFolder = g.tests[testsBefore:]
		}
		found = append(found, inFolder...)
	}
	for _, at := range g.withoutRustTests(found) {
		g.take(at, true)
	}
	for ; len(g.queue) > 0 && g.err == nil; g.queue = g.queue[1:] {
		g.follow(g.queue[0])
	}
	return g.err
}

// take adds a file to the project, once.
func (g *gatherer) take(at string, reported bool) { g.takeAs(at, reported, "") }

// takeAs is take for an imported file, whose name need not say its language.
func (g *gatherer) takeAs(at string, reported bool, language Language) {
	if _, seen := g.taken[at]; seen || g.err != nil {
		return
	}
	g.taken[at] = reported
	file, err := g.read(at, language)
	if !g.listOnly {
		g.fail(checkProjectSize(g.name, len(g.taken), g.size))
	}
	if err != nil {
		if reported {
			g.unread = append(g.unread, Unread{g.shown(at), err.Error()})
		}
		return
	}
	file.Path, file.Context = at, !reported
	if file.Language == Rust {
		file.OverflowChecks = g.overflowChecksOf(at)
	}
	g.queue = append(g.queue, file)
	file.Path = g.shown(at)
	if !g.listOnly {
		g.files = append(g.files, file)
	}
}

func (g *gatherer) read(at string, language Language) (File, error) {
	if file, opened := g.opened[at]; opened {
		return file, nil
	}
	name := g.shown(at)
	language = cmp.Or(language, languageOfExtension[extension(at)])
	switch {
	case g.tree.kind(at) != regular:
		return File{}, refuse("unreadable_file",
			"%q is a link that cannot be followed, or no ordinary file. Put the file itself there.", name)
	case language == "" && slices.Contains(archiveExtensions, extension(at)):
		return File{}, refuse("unsupported_archive",
			"%q is an archive within a project, and is not opened. Scan it by itself.", name)
	}
	data, err := g.tree.read(at, MaxBytes)
	// The disk's errors spoil one file; an archive's, which are refusals, spoil all of it.
	if _, damaged := errors.AsType[*Error](err); damaged {
		g.fail(err)
	}
	g.size += len(data)
	switch {
	case err != nil:
		return File{}, unreadable(name, err)
	case len(data) > MaxBytes:
		return File{}, TooLarge(name)
	case language == "" && isJSON(name, string(data)):
		return File{}, refuse("unsupported_json",
			"%q is JSON, which cannot be part of a larger project. Scan it by itself.", name)
	case language == "":
		return Decode(name, data)
	}
	text, err := decodeText(name, data)
	// An import of ".env" must not put keys into a report or an upload.
	if err == nil && languageOfExtension[extension(at)] == "" && !isBlank(text) {
		_, err = detectLanguage(name, text)
	}
	g.size += max(0, len(text)-len(data))
	return File{Language: language, Text: normaliseLineEnds(text, language)}, err
}

// follow takes in what a file imports. An imported file within the folders that were asked for is
// reported on unless it is a dependency: a name like a test's does not hide code that ships.
func (g *gatherer) follow(file File) {
	var imported []string
	switch file.Language {
	case Solidity:
		imported = g.solidityImportsOf(file)
	case Rust:
		imported = g.rustImportsOf(file)
	case Move:
		imported = g.moveImportsOf(file)
	}
	for _, at := range imported {
		if _, seen := g.taken[at]; seen {
			continue
		}
		holder, asked := g.dependencyHolding(at)
		// Outside what was asked for, an import must not pull in just any file.
		if asked || languageOfExtension[extension(at)] == file.Language {
			g.takeAs(at, asked && holder == "", file.Language)
		}
	}
}

// countImport reports whether one more import may be followed.
func (g *gatherer) countImport() bool {
	g.imports++
	if g.imports > maxImports && !g.listOnly {
		g.fail(projectTooLarge(g.name, "%d imports", maxImports))
	}
	return g.err == nil
}

// isFile looks for the file that an import may mean. A crafted layout could offer millions.
func (g *gatherer) isFile(at string) bool {
	const maxLookups = 10 * maxImports
	g.lookups++
	if g.lookups > maxLookups && !g.listOnly {
		g.fail(projectTooLarge(g.name, "%d places to look for imports", maxLookups))
	}
	kind := g.tree.kind(at)
	return kind == regular || kind == deadLink
}

func (g *gatherer) project() (Project, error) {
	if err := g.gather(); err != nil {
		return Project{}, err
	}
	slices.SortFunc(g.files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	project := Project{
		Name: g.name, Files: g.files, Unread: g.unread, Remappings: remappingsFor(g.links),
		Notices: g.notices(), Documents: g.documents(),
	}
	if !project.hasCode() {
		return Project{}, project.noSource()
	}
	for _, r := range project.Remappings {
		g.size += len(r.Scope) + len(r.Prefix) + len(r.Target)
	}
	if err := checkProjectSize(g.name, len(g.taken), g.size); err != nil {
		return Project{}, err
	}
	return project, nil
}
