package parser

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// kind is a token's class. One-character punctuation is that character.
type kind uint8

// The characters < > & and | are always tokens of their own, because types and patterns split
// what expressions join. binaryOperator puts them together again.
const (
	tEOF kind = iota + 128
	tInvalid
	tIdent
	tNumber
	tText
	tLifetime
	tPathSep  // ::
	tArrow    // ->
	tFatArrow // =>
	tEqual    // == and !=
	tRange    // .. ..= ...
	tCompound // += -= *= /= %= ^=
	tAs
	tBreak // and continue
	tBool
	tConst
	tElse
	tEnum
	tExtern
	tFn
	tFor
	tIf
	tImpl
	tIn
	tLet
	tLoop
	tMatch
	tMod
	tMove
	tMut
	tPub
	tRef
	tReturn
	tStatic
	tStruct
	tTrait
	tType
	tUnsafe
	tUse
	tWhere
	tWhile
)

type token struct {
	kind       kind
	start, end int32
	// closer is the index of the bracket that closes this one, or 0.
	closer int32
}

var identByte = func() (table [256]bool) {
	for c := range table {
		table[c] = c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
	}
	return table
}()

// lex appends the tokens of src, ending in tEOF, and pairs their brackets.
func lex(src string, tokens []token) []token {
	var open []int32
	i := skipShebang(src)
	for i < len(src) {
		c, start := src[i], i
		k := kind(c)
		switch {
		case c == ' ' || c >= '\t' && c <= '\r':
			i++
			// Indentation is a third of a formatted file.
			for strings.HasPrefix(src[i:], "    ") {
				i += len("    ")
			}
			continue
		case identByte[c] && c > '9':
			k, start, i = word(src, i)
		case c == '$' && identByte[byteAt(src, i+1)]:
			k, start, i = metavariable(src, i)
		case c == '(' || c == '[' || c == '{':
			open = append(open, int32(len(tokens)))
			i++
		case c == ')' || c == ']' || c == '}':
			open = closeBracket(tokens, open, k)
			i++
		case c == ',' || c == ';':
			i++
		default:
			k, i = symbol(src, i, len(tokens) > 0 && tokens[len(tokens)-1].kind == '.')
			if k == ' ' {
				continue
			}
		}
		if len(tokens) == cap(tokens) {
			// Growing by the density so far spares a large file most of the copies that append would make.
			expected := int64(len(tokens)+1) * int64(len(src)-i) / int64(i+1024)
			tokens = slices.Grow(tokens, int(expected+expected/8)+64)
		}
		tokens = append(tokens, token{kind: k, start: int32(start), end: int32(i)})
	}
	return append(tokens, token{kind: tEOF, start: int32(len(src)), end: int32(len(src))})
}

func skipShebang(src string) int {
	rest, found := strings.CutPrefix(src, "#!")
	for found {
		// Before a `[` it opens an attribute, whatever blanks and comments lie between.
		rest = strings.TrimSpace(rest)
		switch {
		case strings.HasPrefix(rest, "["):
			return 0
		case strings.HasPrefix(rest, "//"):
			rest = rest[lineEnd(rest, 0):]
		case strings.HasPrefix(rest, "/*"):
			_, end := blockComment(rest, 0)
			rest = rest[end:]
		default:
			return lineEnd(src, 0)
		}
	}
	return 0
}

// closeBracket pairs the next token with its opener. It looks past a few unclosed brackets, so
// that one missing `)` does not unbalance the rest of the file.
func closeBracket(tokens []token, open []int32, closer kind) []int32 {
	const lookBack = 8
	opener := closer - 2
	if closer == ')' {
		opener = '('
	}
	for i := len(open) - 1; i >= max(0, len(open)-lookBack); i-- {
		t := &tokens[open[i]]
		if t.kind == opener {
			t.closer = int32(len(tokens))
			return open[:i]
		}
		if t.kind == '{' {
			break
		}
	}
	return open
}

// symbol scans whatever is not a word or a bracket. Comments and blanks have the kind ' '.
func symbol(src string, i int, afterDot bool) (kind, int) {
	c, next := src[i], byteAt(src, i+1)
	switch {
	case c >= '0' && c <= '9':
		return tNumber, numberEnd(src, i, afterDot)
	case c == '"':
		return quoted(src, i+1, '"')
	case c == '\'':
		return charOrLifetime(src, i)
	case c == '/' && next == '/':
		return ' ', lineEnd(src, i)
	case c == '/' && next == '*':
		return blockComment(src, i)
	case c >= utf8.RuneSelf:
		r, size := utf8.DecodeRuneInString(src[i:])
		if unicode.Is(unicode.Pattern_White_Space, r) {
			return ' ', i + size
		}
		if unicode.IsLetter(r) {
			return tIdent, identEnd(src, i)
		}
		return tInvalid, i + size
	}
	k, size := punctuation(c, next, byteAt(src, i+2))
	return k, i + size
}

func punctuation(c, second, third byte) (kind, int) {
	switch {
	case c == ':' && second == ':':
		return tPathSep, 2
	case c == '.' && second == '.' && (third == '=' || third == '.'):
		return tRange, 3
	case c == '.' && second == '.':
		return tRange, 2
	case c == '-' && second == '>':
		return tArrow, 2
	case c == '=' && second == '>':
		return tFatArrow, 2
	case second == '=' && (c == '=' || c == '!'):
		return tEqual, 2
	case second == '=' && strings.IndexByte("+-*/%^", c) >= 0:
		return tCompound, 2
	}
	return kind(c), 1
}

// word scans an identifier, a keyword or a literal with a prefix. A raw identifier loses its r#.
func word(src string, start int) (k kind, from, end int) {
	end = identEnd(src, start)
	text := src[start:end]
	if next := byteAt(src, end); next == '"' || next == '\'' || next == '#' {
		switch {
		case (text == "b" || text == "c") && next != '#':
			k, end = quoted(src, end+1, next)
			return k, start, end
		case text == "r" && next == '#' && identByte[byteAt(src, end+1)]:
			return tIdent, end + 1, identEnd(src, end+1)
		case (text == "r" || text == "br" || text == "cr") && next != '\'':
			k, end = rawString(src, end)
			return k, start, end
		}
	}
	if len(text) >= 2 && len(text) <= 8 {
		if slot := &keywords[keywordSlot(text)]; slot.text == text {
			return slot.kind, start, end
		}
	}
	return tIdent, start, end
}

// metavariable scans a macro's $name as a name. $crate is just crate.
func metavariable(src string, start int) (k kind, from, end int) {
	end = identEnd(src, start+1)
	if src[start:end] == "$crate" {
		start++
	}
	return tIdent, start, end
}

type keyword struct {
	text string
	kind kind
}

// keywordSlot is a hash under which no two keywords collide.
func keywordSlot(text string) uint8 {
	return text[0]*7 + text[len(text)/2] + text[len(text)-1]*5 + uint8(len(text))
}

var keywords = func() (table [256]keyword) {
	for text, k := range map[string]kind{
		"as": tAs, "break": tBreak, "continue": tBreak, "true": tBool, "false": tBool, "const": tConst,
		"else": tElse, "enum": tEnum, "extern": tExtern, "fn": tFn, "for": tFor, "if": tIf, "impl": tImpl,
		"in": tIn, "let": tLet, "loop": tLoop, "match": tMatch, "mod": tMod, "move": tMove, "mut": tMut,
		"pub": tPub, "ref": tRef, "return": tReturn, "static": tStatic, "struct": tStruct, "trait": tTrait,
		"type": tType, "unsafe": tUnsafe, "use": tUse, "where": tWhere, "while": tWhile,
	} {
		table[keywordSlot(text)] = keyword{text, k}
	}
	return table
}()

func identEnd(src string, i int) int {
	for {
		for i < len(src) && identByte[src[i]] {
			i++
		}
		if byteAt(src, i) < utf8.RuneSelf {
			return i
		}
		r, size := utf8.DecodeRuneInString(src[i:])
		if !unicode.In(r, unicode.L, unicode.M, unicode.N) {
			return i
		}
		i += size
	}
}

// numberEnd takes no fraction after a dot, where 0.1 is two tuple indexes.
func numberEnd(src string, start int, afterDot bool) int {
	i := identEnd(src, start)
	if afterDot || strings.HasPrefix(src[start:], "0x") {
		return i
	}
	if next := byteAt(src, i+1); byteAt(src, i) == '.' && next != '.' && (next <= '9' || !identByte[next]) {
		i = identEnd(src, i+1)
	}
	signed := byteAt(src, i) == '-' || byteAt(src, i) == '+'
	if signed && src[i-1]|0x20 == 'e' && !strings.HasSuffix(src[start:i], "size") {
		i = identEnd(src, i+1)
	}
	return i
}

func quoted(src string, i int, quote byte) (kind, int) {
	for ; i < len(src); i++ {
		switch src[i] {
		case '\\':
			i++
		case quote:
			return tText, i + 1
		}
	}
	return tInvalid, len(src)
}

func rawString(src string, start int) (kind, int) {
	const maxHashes = 255
	i := start
	for byteAt(src, i) == '#' {
		i++
	}
	if byteAt(src, i) != '"' || i-start > maxHashes {
		return tInvalid, i
	}
	closer := `"` + src[start:i]
	if at := strings.Index(src[i+1:], closer); at >= 0 {
		return tText, i + 1 + at + len(closer)
	}
	return tInvalid, len(src)
}

func charOrLifetime(src string, i int) (kind, int) {
	if byteAt(src, i+1) == '\\' {
		return quoted(src, i+1, '\'')
	}
	if _, size := utf8.DecodeRuneInString(src[i+1:]); byteAt(src, i+1+size) == '\'' {
		return tText, i + 2 + size
	}
	if strings.HasPrefix(src[i+1:], "r#") {
		i += len("r#")
	}
	return tLifetime, identEnd(src, i+1)
}

func blockComment(src string, i int) (kind, int) {
	for depth := 0; i+1 < len(src); i++ {
		switch src[i : i+2] {
		case "/*":
			depth++
			i++
		case "*/":
			i++
			depth--
			if depth == 0 {
				return ' ', i + 1
			}
		}
	}
	return tInvalid, len(src)
}

// lineEnd stops at LF alone: for rustc, a lone CR does not end a comment.
func lineEnd(src string, i int) int {
	if at := strings.IndexByte(src[i:], '\n'); at >= 0 {
		return i + at
	}
	return len(src)
}

func byteAt(src string, i int) byte {
	if i < len(src) {
		return src[i]
	}
	return 0
}
