package parser

import (
	"strings"

	"github.com/assay/assay/worker/scanner/internal/syntax"
)

// kind is a token's class. One-character punctuation is its own character.
type kind uint8

const (
	end kind = iota
	ident
	number
	text
	label
	illegal
	// unclosed is a comment or string that runs to the end of the file.
	unclosed
	pathSep
	dots
	arrow
	fatArrow
	// ellipsis stands where an excerpt leaves code out.
	ellipsis
	equal
	notEqual
	lessEqual
	shiftLeft
	andAnd
	orOr
)

type token struct {
	syntax.Span
	kind kind
}

var isWordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return table
}()

// startsName leaves out `b` and `x`, which may start a string.
var startsName = func() (table [256]bool) {
	for c := range table {
		table[c] = isWordByte[c] && c > '9' && c != 'b' && c != 'x'
	}
	return table
}()

// tokenize appends to tokens, and ends with an end token. It never joins `>` to what follows, because
// that may close a list of type arguments.
func tokenize(src string, tokens []token) (_ []token, elided bool) {
	for i := 0; i < len(src); {
		c := src[i]
		if c == ' ' || '\t' <= c && c <= '\r' {
			i++
			continue
		}
		// Most tokens are names, which need none of the other tests.
		k, next := ident, 0
		if startsName[c] {
			next = wordEnd(src, i+1)
		} else {
			k, next = scan(src, i)
		}
		if k == ellipsis {
			elided = true
		} else if k != end {
			tokens = append(tokens, token{syntax.Span{Start: int32(i), End: int32(next)}, k})
		}
		i = next
	}
	size := int32(len(src))
	return append(tokens, token{syntax.Span{Start: size, End: size}, end}), elided
}

// scan reads the token at i. A comment has the kind end.
func scan(src string, i int) (k kind, next int) {
	c, following := src[i], byte(0)
	if i+1 < len(src) {
		following = src[i+1]
	}
	switch {
	case '0' <= c && c <= '9':
		return number, wordEnd(src, i)
	case following == '"' && (c == 'b' || c == 'x'):
		return scanString(src, i+2)
	case isWordByte[c], c == '$' && isWordByte[following]:
		return ident, wordEnd(src, i+1)
	case c == '/' && following == '/':
		return end, lineEnd(src, i)
	case c == '/' && following == '*':
		return scanBlockComment(src, i)
	case c == '.' && strings.HasPrefix(src[i:], "..."), c >= 0x80 && strings.HasPrefix(src[i:], "…"):
		// Both spellings are three bytes long.
		return ellipsis, i + 3
	case c == '"':
		return scanString(src, i+1)
	case c == '\'' && isWordByte[following]:
		return label, wordEnd(src, i+1)
	case c == '`':
		if last := wordEnd(src, i+1); last > i+1 && last < len(src) && src[last] == '`' {
			return ident, last + 1
		}
	case '!' <= c && c <= '~':
		if k := pair(c, following); k != illegal {
			return k, i + 2
		}
		return kind(c), i + 1
	}
	for i++; i < len(src) && src[i] >= 0x80; {
		i++
	}
	return illegal, i
}

func pair(first, second byte) kind {
	switch [2]byte{first, second} {
	case [2]byte{':', ':'}:
		return pathSep
	case [2]byte{'.', '.'}:
		return dots
	case [2]byte{'-', '>'}:
		return arrow
	case [2]byte{'=', '>'}:
		return fatArrow
	case [2]byte{'=', '='}:
		return equal
	case [2]byte{'!', '='}:
		return notEqual
	case [2]byte{'<', '='}:
		return lessEqual
	case [2]byte{'<', '<'}:
		return shiftLeft
	case [2]byte{'&', '&'}:
		return andAnd
	case [2]byte{'|', '|'}:
		return orOr
	}
	return illegal
}

func wordEnd(src string, i int) int {
	for i < len(src) && isWordByte[src[i]] {
		i++
	}
	return i
}

// lineEnd also stops at a lone CR: an editor shows what follows as code, so it is analysed.
func lineEnd(src string, i int) int {
	// A window keeps the search for one kind of line end from running far past the other.
	const window = 256
	for ; i < len(src); i += window {
		part := src[i:min(i+window, len(src))]
		feed := strings.IndexByte(part, '\n')
		if feed >= 0 {
			part = part[:feed]
		}
		if carriage := strings.IndexByte(part, '\r'); carriage >= 0 {
			return i + carriage
		}
		if feed >= 0 {
			return i + feed
		}
	}
	return len(src)
}

func scanString(src string, i int) (kind, int) {
	for ; i < len(src); i++ {
		switch src[i] {
		case '\\':
			i++
		case '"':
			return text, i + 1
		}
	}
	return unclosed, len(src)
}

// scanBlockComment follows nesting, as the compilers do.
func scanBlockComment(src string, i int) (kind, int) {
	for depth := 0; i < len(src); {
		switch {
		case strings.HasPrefix(src[i:], "/*"):
			depth, i = depth+1, i+2
		case strings.HasPrefix(src[i:], "*/"):
			depth, i = depth-1, i+2
			if depth == 0 {
				return end, i
			}
		default:
			i++
		}
	}
	return unclosed, len(src)
}
