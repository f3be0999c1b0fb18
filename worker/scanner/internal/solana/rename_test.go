package solana

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner/internal/ruletest"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// declarations match a name where a fixture introduces it.
var declarations = []*regexp.Regexp{
	regexp.MustCompile(`\b(?:fn|struct|enum|const|type|for) (\w+)`),
	// A module in a file of its own keeps that file's name.
	regexp.MustCompile(`\bmod (\w+) \{`),
	regexp.MustCompile(`\blet (?:mut )?([a-z]\w*)`),
	// Parameters, and fields with a type.
	regexp.MustCompile(`(?m)(?:^\s*(?:pub )?|[(,] ?)([a-z]\w*): (?:&|\[|[A-Z]\w*[<,)\n]|[ui]\d+\b|bool\b)`),
}

var (
	identifier  = regexp.MustCompile(`//.*|"[^"]*"|'?\b[A-Za-z_]\w*`)
	listPattern = regexp.MustCompile(`\blet \[([\w, ]+)`)
	// libraryValue matches the names that hold a library's type, whose members are not the fixture's.
	libraryValue = regexp.MustCompile(`(\w+): [^,\n]*(?:, )?\b(?:TokenAccount|Mint|AccountInfo|AccountView|` +
		`UncheckedAccount|Signer)\b|let (\w+) = .*(?:next_account_info|accounts\[|Account::unpack)`)
	libraryLiteral = regexp.MustCompile(
		`\b(?:Transfer\w*|Burn|MintTo|CloseAccount|CreateAccount|Instruction) \{[^{}]*$`)
	constraintKey  = regexp.MustCompile(`#\[account\((?:[^\]]|\][^\n])*$`)
	indexedAccount = regexp.MustCompile(`accounts\[\d+\]\.$`)
	// fixedMembers are always a library's, and libraryMembers only on one of its values.
	fixedMembers   = words.Of("accounts program_id key")
	libraryMembers = words.Of("owner mint amount data lamports supply decimals")
	// traitItems are named by the traits that they implement.
	traitItems = words.Of("self next try_from deref deref_mut from Error Target")
)

// renamer gives every identifier that a fixture declares a name without meaning.
type renamer struct {
	names         map[string]string
	libraryValues map[string]bool
	text          string
}

func newRenamer(text string, random *rand.Rand) renamer {
	r := renamer{names: map[string]string{}, libraryValues: map[string]bool{}, text: text}
	for _, name := range declaredIn(text) {
		if r.names[name] == "" && !traitItems[name] {
			r.names[name] = ruletest.Meaningless(name, random)
		}
	}
	for _, match := range libraryValue.FindAllStringSubmatch(text, -1) {
		r.libraryValues[match[1]+match[2]] = true
	}
	for _, name := range listed(text) {
		r.libraryValues[name] = true
	}
	return r
}

func declaredIn(text string) []string {
	names := listed(text)
	for _, declaration := range declarations {
		for _, match := range declaration.FindAllStringSubmatch(text, -1) {
			names = append(names, match[1])
		}
	}
	return names
}

// listed returns the accounts that slice patterns name.
func listed(text string) (names []string) {
	for _, match := range listPattern.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.Fields(strings.ReplaceAll(match[1], ",", " "))...)
	}
	return names
}

func (r renamer) renamed(text string) string {
	var renamed strings.Builder
	done := 0
	for _, at := range identifier.FindAllStringIndex(text, -1) {
		name, before, after := text[at[0]:at[1]], text[max(0, at[0]-300):at[0]], text[at[1]:]
		fresh := r.names[name]
		switch {
		case fresh == "" || r.belongsToLibrary(name, before, after):
			continue
		case isShorthand(before, after):
			fresh = name + ": " + fresh
		}
		renamed.WriteString(text[done:at[0]] + fresh)
		done = at[1]
	}
	return renamed.String() + text[done:]
}

func isShorthand(before, after string) bool {
	startsMember := strings.HasSuffix(before, "{ ") || strings.HasSuffix(before, ", ")
	return startsMember && (after[0] == ',' || strings.HasPrefix(after, " }")) && libraryLiteral.MatchString(before)
}

// belongsToLibrary reports whether this use of a declared name means something of a library's instead.
func (r renamer) belongsToLibrary(name, before, after string) bool {
	switch {
	case strings.HasPrefix(after, "::") || after[0] == '!':
		return !words.Capitalized(name) && !strings.Contains(r.text, "mod "+name)
	case strings.HasSuffix(before, "::"):
		return !words.Capitalized(name) && r.names[lastWord(before)] == "" && lastWord(before) != "Self"
	case strings.HasSuffix(before, ".") && after[0] == '(':
		return !strings.Contains(r.text, "fn "+name+"(&")
	case strings.HasSuffix(before, "."):
		isDecoded := strings.HasSuffix(before, "())?.") || indexedAccount.MatchString(before)
		isLibraryValue := isDecoded || r.libraryValues[lastWord(before)]
		return fixedMembers[name] && lastWord(before) != "self" || libraryMembers[name] && isLibraryValue
	case after[0] == ':':
		return libraryLiteral.MatchString(before)
	}
	startsKey := strings.HasSuffix(before, "(") || strings.HasSuffix(before, " ") && !strings.HasSuffix(before, "= ")
	isKey := strings.HasPrefix(after, " = ") || startsKey && (name == "bump" || name == "signer") && after[0] != '.'
	return strings.HasSuffix(before, "#[") || isKey && constraintKey.MatchString(before)
}

func lastWord(text string) string {
	text = strings.TrimRight(text, ".:")
	isSeparator := func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	return text[strings.LastIndexFunc(text, isSeparator)+1:]
}

// rename treats the files as one text, so that a name changes alike in all of them.
func rename(files []source.File, random *rand.Rand) []source.File {
	var all strings.Builder
	for _, file := range files {
		all.WriteString(file.Text + "\n")
	}
	r, renamed := newRenamer(all.String(), random), slices.Clone(files)
	for i, file := range files {
		renamed[i].Text = r.renamed(file.Text)
	}
	return renamed
}

func TestRenamingKeepsTheFindingsOfAccessRules(t *testing.T) {
	isAccessRule := func(rule report.Rule) bool {
		return rule.Type == "access-control" || rule.Type == "account-validation"
	}
	ruletest.Renaming(t, Frontend, "testdata", isAccessRule, rename)
}
