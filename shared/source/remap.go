package source

import (
	"cmp"
	"path"
	"strings"
)

// link is one Solidity import: the path as written in the file from, and the file that it means.
type link struct{ from, written, to string }

// solidityImports returns the paths that a file imports, as written.
func solidityImports(text string) []string {
	var paths []string
	code := tokens{rest: text, language: Solidity}
	// Imports stand at the top, so the rest of most files need not be read.
	unread := len(afterLast(text, "import"))
	for importing := false; code.rest != "" && (importing || len(code.rest) > unread); {
		token := code.next()
		if written, isString := unquote(token); isString && importing {
			paths, importing = append(paths, unescape(written)), false
		} else if token == "import" || token == ";" {
			importing = token == "import"
		}
	}
	return paths
}

// afterLast returns what follows the last of a word, or all of the text. Searching forwards is many times faster
// than strings.LastIndex.
func afterLast(text, word string) string {
	for after := range strings.SplitSeq(text, word) {
		text = after
	}
	return text
}

// links resolves the imports of a project as solc would.
func (p Project) links() ([]link, error) {
	var links []link
	for _, file := range p.Files {
		for _, written := range solidityImports(file.Text) {
			if len(links) == maxImports {
				return nil, projectTooLarge(p.Name, "%d imports", maxImports)
			}
			to, _ := Remap(p.Remappings, file.Path, unitName(file.Path, written))
			links = append(links, link{file.Path, written, to})
		}
	}
	return links, nil
}

func isRelative(written string) bool {
	return strings.HasPrefix(written, "./") || strings.HasPrefix(written, "../")
}

// unitName is the name that an import asks for, before remapping.
func unitName(from, written string) string {
	if isRelative(written) {
		return path.Join(path.Dir(from), written)
	}
	return written
}

// parseRemapping reads solc's [scope:]prefix=target.
func parseRemapping(text string) (Remapping, bool) {
	key, target, found := strings.Cut(strings.TrimSpace(text), "=")
	scope, prefix, scoped := strings.Cut(key, ":")
	if !scoped {
		scope, prefix = "", key
	}
	remapping := Remapping{Scope: scope, Prefix: strings.TrimSpace(prefix), Target: strings.TrimSpace(target)}
	return remapping, found && remapping.Prefix != "" && len(text) <= 3*maxPathBytes
}

// Remap rewrites a name that a file imports, as solc does: by the remapping with the longest scope,
// then the longest prefix, then the last. It reports whether one applied.
func Remap(remappings []Remapping, from, name string) (string, bool) {
	var best *Remapping
	for i := range remappings {
		r := &remappings[i]
		if !strings.HasPrefix(name, r.Prefix) || !strings.HasPrefix(from, r.Scope) {
			continue
		}
		if best == nil || cmp.Or(len(r.Scope)-len(best.Scope), len(r.Prefix)-len(best.Prefix)) >= 0 {
			best = r
		}
	}
	if best == nil {
		return name, false
	}
	return best.Target + name[len(best.Prefix):], true
}

// remappingsFor returns remappings under which solc's rules arrive at the given links, however
// those were found. One is tied to its file only where files disagree about a name.
func remappingsFor(links []link) []Remapping {
	meaning, disputed := map[string]string{}, map[string]bool{}
	for _, link := range links {
		name := unitName(link.from, link.written)
		if earlier, seen := meaning[name]; seen && earlier != link.to {
			disputed[name] = true
		}
		meaning[name] = link.to
	}
	var remappings []Remapping
	for _, link := range links {
		remapping := Remapping{Prefix: unitName(link.from, link.written), Target: link.to}
		if disputed[remapping.Prefix] {
			remapping.Scope = link.from
		}
		if remapping.Prefix != remapping.Target {
			remappings = append(remappings, remapping)
		}
	}
	return withoutRepeats(remappings)
}
