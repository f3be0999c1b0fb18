package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Load reads files and folders as one project. What they import from elsewhere becomes Context.
// Paths in the project are relative or absolute as the given ones are. A zip or JSON file is a
// project by itself, and must be the only path.
func Load(paths []string) (Project, error) { return Disk{}.Load(paths) }

// Load is the function of that name, on this view of the file system.
func (view Disk) Load(paths []string) (Project, error) {
	g, err := view.gatherer(paths)
	if err != nil {
		return Project{}, err
	}
	if at := g.named[0]; len(paths) == 1 && g.tree.kind(at) != folder {
		data, err := g.tree.read(at, MaxBytes)
		if err != nil {
			return Project{}, unreadable(paths[0], err)
		}
		project, err := Open(g.name, data)
		if err != nil || len(project.Files) > 1 || project.Files[0].Path != g.name || len(project.Notices) > 0 {
			return project, err
		}
		g.opened = map[string]File{at: project.Files[0]} // a pipe cannot be read twice
	}
	return g.project()
}

// Find lists the files that Load would report on or own up to not reading, with no limit on their
// number. A path that is no folder is listed as it was given, even if it does not exist.
func Find(paths []string) ([]string, error) {
	var found []string
	seen := map[string]bool{}
	for _, given := range paths {
		files := []string{given}
		if info, err := os.Stat(given); err == nil && info.IsDir() {
			files, err = findInFolder(given)
			if err != nil {
				return nil, err
			}
		}
		for _, file := range files {
			if clean := filepath.Clean(file); !seen[clean] {
				found, seen[clean] = append(found, file), true
			}
		}
	}
	if len(found) == 0 {
		return nil, Project{Name: shown(summarise(paths))}.noSource()
	}
	return found, nil
}

func findInFolder(given string) ([]string, error) {
	g, err := gatherFromDisk([]string{given})
	if err != nil {
		return nil, err
	}
	g.listOnly = true
	if err := g.gather(); err != nil {
		return nil, err
	}
	var files []string
	for at, reported := range g.taken {
		if reported {
			files = append(files, filepath.FromSlash(g.tree.display(at)))
		}
	}
	slices.Sort(files)
	return files, nil
}

func gatherFromDisk(paths []string) (*gatherer, error) { return Disk{}.gatherer(paths) }

func (view Disk) gatherer(paths []string) (*gatherer, error) {
	if len(paths) == 0 {
		return nil, refuse("no_source", "Name a file or folder to scan.")
	}
	working, err := view.working()
	if err != nil {
		return nil, unreadable(".", err)
	}
	isRelative := func(name string) bool { return !filepath.IsAbs(name) }
	d := &disk{view: view, working: working, kinds: map[string]kind{}, absolute: !slices.ContainsFunc(paths, isRelative)}
	g := newGatherer("", d)
	var names []string
	for _, given := range paths {
		isFolder, err := view.isFolder(working, given)
		if err != nil {
			return nil, unreadable(given, err)
		}
		if !filepath.IsAbs(given) {
			given = filepath.Join(working, given)
		}
		at := filepath.ToSlash(filepath.Clean(given))
		if isFolder {
			g.addFolder(at)
		} else {
			d.kinds[at] = regular
			g.named = append(g.named, at)
		}
		if name := d.display(at); name == "." || name == ".." {
			names = append(names, filepath.Base(given))
		} else {
			names = append(names, name)
		}
	}
	g.name = shown(summarise(names))
	return g, nil
}

func unreadable(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return refuse("file_not_found", "%q does not exist. Check the path.", shown(name))
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return refuse("unreadable_file", "%q cannot be read: %v.", shown(name), err)
}

// disk is the file system, by absolute paths with slashes.
type disk struct {
	view    Disk
	working string
	// absolute says that the user gave only absolute paths.
	absolute bool
	kinds    map[string]kind
}

func (d *disk) kind(at string) kind {
	found, known := d.kinds[at]
	if known {
		return found
	}
	// Most of the places that an absent import is tried in lie in folders that do not exist.
	slash := strings.LastIndexByte(at, '/')
	hasFolder := slash > 0 && slash < 8*maxPathBytes && !strings.HasPrefix(at, "//")
	if hasFolder && d.kind(at[:slash]) != folder {
		return found
	}
	if info, err := os.Lstat(at); err == nil {
		return d.note(at, info.Mode())
	}
	d.kinds[at] = d.view.adjust(at, absent)
	return d.kinds[at]
}

// note records the kind of something that exists. A link is of the kind that it leads to.
func (d *disk) note(at string, mode fs.FileMode) kind {
	if !mode.IsDir() && !mode.IsRegular() {
		if info, err := os.Stat(at); err == nil {
			mode = info.Mode()
		}
	}
	found := deadLink
	if mode.IsDir() {
		found = folder
	} else if mode.IsRegular() {
		found = regular
	}
	d.kinds[at] = d.view.adjust(at, found)
	return d.kinds[at]
}

func (d *disk) list(at string) ([]string, error) {
	if !d.view.Allows(at) {
		return nil, errOutside
	}
	entries, err := os.ReadDir(at)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
		child := path.Join(at, entry.Name())
		if _, known := d.kinds[child]; !known {
			d.note(child, entry.Type())
		}
	}
	return d.view.withUnsaved(at, names), err
}

func (d *disk) read(at string, limit int) ([]byte, error) {
	if data, unsaved := d.view.Unsaved[filepath.FromSlash(at)]; unsaved {
		return data, nil
	}
	if !d.view.Allows(at) {
		return nil, errOutside
	}
	file, err := os.Open(at)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), int64(limit))) + bytes.MinRead)
	}
	_, err = data.ReadFrom(io.LimitReader(file, int64(limit)+1))
	return data.Bytes(), errors.Join(err, file.Close())
}

func (d *disk) identity(at string) string {
	if resolved, err := filepath.EvalSymlinks(at); err == nil {
		return filepath.ToSlash(resolved)
	}
	return at
}

func (d *disk) display(at string) string {
	if d.absolute {
		return at
	}
	if relative, err := filepath.Rel(d.working, at); err == nil {
		return filepath.ToSlash(relative)
	}
	return at
}
