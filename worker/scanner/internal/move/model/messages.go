package model

import "github.com/assay/assay/worker/scanner/internal/words"

// Wormhole's guardians sign a message, a VAA, from any contract on any chain. Its module checks only the signatures.

var (
	payloadNames   = words.Of("payload get_payload take_payload destroy")
	emitterNames   = words.Of("emitter_address get_emitter_address")
	messageIDNames = words.Of("digest hash get_hash sequence get_sequence timestamp get_timestamp")
)

// partOfMessage says which part of a VAA a field or a getter of that name gives.
func partOfMessage(name string) Sources {
	switch {
	case payloadNames[name]:
		return FromPayload
	case emitterNames[name]:
		return FromEmitter
	case messageIDNames[name]:
		return FromMessageID
	}
	return 0
}

func (c *Callee) isOfMessages() bool { return c.Module == "vaa" }

// OnlyOpensMessage reports whether the function tests a VAA's signatures, or gives a part of it, and does no more.
func (c *Callee) OnlyOpensMessage() bool {
	_, givesParts := partsOfMessage[c.Name]
	return c.isOfMessages() && (c.Name == "parse_and_verify" || givesParts || partOfMessage(c.Name) != 0)
}

// partsOfMessage has the getters with several results. The first of each is the chain.
var partsOfMessage = map[string][3]Sources{
	"take_emitter_info_and_payload": {0, FromEmitter, FromPayload},
	"emitter_info":                  {0, FromEmitter, FromMessageID},
}

// messagePartAt says which part of a VAA one of a call's results is.
func (c *Callee) messagePartAt(position int) Sources {
	if parts := partsOfMessage[c.Name]; c.isOfMessages() && position < len(parts) {
		return parts[position]
	}
	return 0
}
