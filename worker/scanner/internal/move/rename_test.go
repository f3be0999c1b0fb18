package move_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner/internal/move"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/parser"
	"github.com/assay/assay/worker/scanner/internal/ruletest"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// pathOrComment matches what is to stay (a comment, a string, abilities), or else a name with the path
// or the dot before it and the bracket after it.
var pathOrComment = regexp.MustCompile(`//.*|[bx]?"[^"]*"|\bhas [a-z, ]+|: key\b[ +a-z]*>|` +
	`(\.|@|\b(?:\w+::)*)\b([A-Za-z_]\w*)(::\{|[(!]|<[\w:, ]+>\()?`)

// renamer gives every identifier that a fixture declares a name without meaning.
type renamer struct {
	random *rand.Rand
	names  map[string]string
	// helpers are the functions that a fixture calls as methods. Other methods are the frameworks'.
	modules, functions, helpers words.Set
}

func newRenamer(files []source.File, random *rand.Rand) *renamer {
	r := &renamer{random, map[string]string{}, words.Set{}, words.Set{}, words.Set{}}
	var uses []ast.Use
	for _, file := range files {
		for _, module := range parser.Parse(file.Text, parser.NewRoom(len(file.Text))).Modules {
			r.declareModule(module)
			uses = append(uses, module.Uses...)
		}
	}
	for _, use := range uses {
		if use.Member == "" && r.modules[use.Module] {
			r.modules[use.Alias] = true
			r.declare(use.Alias)
		}
	}
	return r
}

func (r *renamer) declareModule(module *ast.Module) {
	r.modules[module.Name] = true
	r.declare(module.Name)
	for _, constant := range module.Constants {
		r.declare(constant.Name)
	}
	for _, s := range module.Structs {
		r.declare(s.Name)
		for _, field := range s.Fields {
			r.declare(field.Name)
		}
	}
	for _, f := range module.Functions {
		r.functions[f.Name], r.helpers[f.Name] = true, f.Visibility != ast.Public && !f.Entry
		r.declare(f.Name)
		for _, param := range f.TypeParams {
			r.declare(param.Name)
		}
		for _, param := range f.Params {
			r.declare(param.Name)
			r.functions[param.Name] = r.functions[param.Name] || param.Type.Kind == ast.FuncType
		}
		if f.Body != nil {
			r.declareLocals(f.Body)
		}
	}
}

func (r *renamer) declareLocals(n *ast.Node) {
	if n.Kind == ast.Let && n.Kids[0].Kind == ast.Name {
		r.declare(n.Kids[0].Name)
	}
	for _, kid := range n.Kids {
		r.declareLocals(kid)
	}
}

// reserved are the names that the chains themselves read.
var reserved = words.Of("_ init init_module self")

func (r *renamer) declare(name string) {
	if name != "" && !reserved[name] && r.names[name] == "" {
		r.names[name] = ruletest.Meaningless(name, r.random)
	}
}

func (r *renamer) rename(match string) string {
	parts := pathOrComment.FindStringSubmatch(match)
	before, name, after := parts[1], parts[2], parts[3]
	path := strings.Split(before, "::")
	isOurs := r.names[name] != ""
	switch last := len(path) - 2; {
	case last >= 0 && r.modules[path[last]]:
		path[last] = r.names[path[last]]
	case last >= 0:
		isOurs = last == 0 && r.modules[name] && after != "("
	case before == "@", after == "::{":
		isOurs = false
	case before == "." && after != "":
		isOurs = isOurs && r.helpers[name]
	case after == "(":
		isOurs = isOurs && (r.functions[name] || words.Capitalized(name))
	}
	if name == "" {
		return match
	}
	if isOurs {
		name = r.names[name]
	}
	if strings.HasPrefix(after, "<") {
		after = pathOrComment.ReplaceAllStringFunc(after, r.rename)
	}
	return strings.Join(path, "::") + name + after
}

func renamed(files []source.File, random *rand.Rand) []source.File {
	r := newRenamer(files, random)
	files = slices.Clone(files)
	for i := range files {
		files[i].Text = pathOrComment.ReplaceAllStringFunc(files[i].Text, r.rename)
	}
	return files
}

func TestRenamingKeepsTheFindings(t *testing.T) {
	// That two names are swapped is the very thing which this one rule looks for.
	goesByEvidence := func(rule report.Rule) bool { return rule.ID != "crossed-values" }
	ruletest.Renaming(t, move.Frontend, "testdata", goesByEvidence, renamed)
}
