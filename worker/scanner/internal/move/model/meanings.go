package model

// collection stands for all of collectionModules in the table of meanings.
const collection = "[]"

// initiaCoin is Initia's module coin, which names an asset by an argument where Aptos has a type.
const initiaCoin = "initia::coin"

const fungibleStores = "fungible_asset primary_fungible_store dispatchable_fungible_asset"

var (
	coinType          = [2]string{"coin", "Coin"}
	balanceType       = [2]string{"balance", "Balance"}
	fungibleAssetType = [2]string{"fungible_asset", "FungibleAsset"}
	idType            = [2]string{"object", "ID"}
	constructorType   = [2]string{"object", "ConstructorRef"}
)

// meanings is what the frameworks' functions do. Addresses are left out, because forks of both chains
// rename them. The module "_" serves where the module is unknown.
var meanings = []struct {
	modules, functions string
	builtin
}{
	// Global storage. These have no module.
	{"", "borrow_global borrow_global_mut", builtin{yields: aResource}},
	{"", "move_from", builtin{yields: aResource, action: Delete}},
	{"", "move_to", builtin{subject: 2, recipient: 1, mark: func(s *Struct) { s.Global = true }}},
	{"", "exists", builtin{primitive: boolType, from: FromState}},
	{"", "freeze", builtin{yields: itself, keepsType: true}},

	// Identities.
	{"signer _", "address_of borrow_address", builtin{yields: itself, primitive: addressType}},
	{"tx_context", "sender", builtin{yields: itself, primitive: addressType}},
	{"object _", "id borrow_id uid_to_inner uid_as_inner to_inner as_inner id_from_address",
		builtin{yields: itself, structure: idType}},
	{"address", "to_id", builtin{yields: itself, structure: idType}},
	{"object _", "id_address uid_to_address id_to_address to_address object_address",
		builtin{yields: itself, primitive: addressType}},
	{"object", "address_to_object convert", builtin{yields: itself, structure: [2]string{"object", "Object"}}},
	{"object", "owner root_owner", builtin{primitive: addressType, from: FromState}},
	{"object", "is_owner owns", builtin{primitive: boolType, from: FromState}},
	{"account object", "create_signer_with_capability generate_signer_for_extending",
		builtin{yields: itself, primitive: signerType}},
	{"object", "generate_linear_transfer_ref", builtin{yields: itself}},
	{"object", "create_object create_named_object create_sticky_object create_object_from_account",
		builtin{structure: constructorType, from: FromNewAccount}},
	{"account", "create_resource_account", builtin{from: FromNewAccount}},
	{"type_name type_info", "get get_with_original_ids with_defining_ids with_original_ids type_of type_name",
		builtin{from: FromTypeName}},

	{"fungible_asset", "asset_metadata metadata_from_asset", builtin{from: FromTypeName}},

	{"string ascii", "utf8 string", builtin{yields: itself, structure: [2]string{"string", "String"}}},
	{"versioned", "load_value load_value_mut", builtin{yields: itself}},

	// Collections.
	{collection + " _", "borrow borrow_mut get get_mut get_idx", builtin{yields: anElement}},
	{collection + " _", "borrow_with_default borrow_mut_with_default get_with_default try_get",
		builtin{yields: anyElement}},
	{collection + " _", "destroy_some destroy_with_default destroy_or", builtin{yields: anyElement}},
	{collection + " _", "remove swap_remove remove_if_exists", builtin{yields: anElement, action: Shrink, with: 2}},
	{collection + " _", "pop_back pop_front extract", builtin{yields: anyElement, action: Shrink}},
	{collection + " _", "push_back push_front append add upsert insert", builtin{action: Grow, with: 2}},
	{"option", "fill swap swap_or_fill", builtin{yields: anyElement, action: Set, with: 2}},
	{"option", "none", builtin{structure: [2]string{"option", "Option"}}},
	{"option", "some", builtin{yields: itself, structure: [2]string{"option", "Option"}}},
	{collection + " _", "keys values into_keys", builtin{yields: itself, primitive: vectorType, copies: true}},
	{collection + " _", "length size", builtin{yields: itsSize, primitive: u64Type}},
	{collection + " _", "contains contains_key exists_ exists exists_with_type contains_with_type",
		builtin{primitive: boolType}},
	{collection + " _", "is_empty is_some is_none", builtin{primitive: boolType}},
	{collection + " _", "destroy_empty destroy_none", builtin{}},
	{collection + " _", "any all", builtin{primitive: boolType, iterates: true}},
	{collection + " u64 _", `do do_ref do_mut for_each for_each_ref for_each_mut for_each_reverse enumerate_ref
		enumerate_mut destroy fold map map_ref filter find find_index count`,
		builtin{iterates: true}},

	// Funds.
	{"coin balance fungible_asset _", "value amount", builtin{yields: itsSize, primitive: u64Type}},
	{"coin balance _", "from_balance into_coin", builtin{yields: itself, structure: coinType}},
	{"coin _", "into_balance balance_mut", builtin{yields: itself, structure: balanceType}},
	{"coin", "supply_mut", builtin{yields: itself}},
	{"coin", "coin_to_fungible_asset", builtin{yields: itself, structure: fungibleAssetType}},
	{"coin", "take split extract extract_all withdraw",
		builtin{yields: itself, structure: coinType, action: Take, with: 2}},
	{"balance _", "split withdraw_all", builtin{yields: itself, structure: balanceType, action: Take, with: 2}},
	{"balance", "withdraw_funds_from_object", builtin{yields: itself, action: Take, with: 2}},
	{"balance", "redeem_funds", builtin{yields: itself, structure: balanceType}},
	{"coin", "redeem_funds", builtin{yields: itself, structure: coinType}},
	{"coin balance", "send_funds", builtin{recipient: 2}},
	{"fungible_asset", "extract", builtin{yields: itself, structure: fungibleAssetType, action: Take, with: 2}},
	{"coin balance fungible_asset _", "join put merge", builtin{action: Credit, with: 2}},
	{"coin", "mint", builtin{yields: itself, structure: coinType, action: Mint, with: 2}},
	{"coin balance", "mint_balance increase_supply",
		builtin{yields: itself, structure: balanceType, action: Mint, with: 2}},
	{"coin", "mint_and_transfer", builtin{action: Mint, with: 2, recipient: 3}},
	{"fungible_asset", "mint", builtin{yields: itself, structure: fungibleAssetType, action: Mint, with: 2}},
	{"fungible_asset primary_fungible_store", "mint_to", builtin{action: Mint, with: 3, recipient: 2}},
	{"primary_fungible_store", "mint", builtin{action: Mint, with: 3, recipient: 2}},
	{"managed_coin", "mint", builtin{action: Mint, with: 3, recipient: 2}},
	{"pay", "keep", builtin{recipient: 2}},
	{"pay coin", "split_and_transfer", builtin{action: Take, with: 2, recipient: 3}},
	{"coin aptos_account", "transfer transfer_coins", builtin{action: Take, with: 3, recipient: 2}},
	{"aptos_account", "transfer_fungible_assets", builtin{action: Take, with: 4, recipient: 3}},
	{"coin aptos_account", "deposit deposit_coins deposit_fungible_assets", builtin{subject: 2, recipient: 1}},
	{fungibleStores, "deposit", builtin{subject: 2, recipient: 1}},
	{fungibleStores, "deposit_with_ref", builtin{subject: 3, recipient: 2}},
	{fungibleStores, "withdraw withdraw_with_ref",
		builtin{yields: itself, structure: fungibleAssetType, action: Take, with: 3}},
	{fungibleStores, "transfer transfer_with_ref", builtin{action: Take, with: 4, recipient: 3}},
	{fungibleStores, "set_frozen_flag", builtin{action: Block, with: 2}},
	{fungibleStores, "burn_from", builtin{action: Seize, with: 2}},
	{"primary_fungible_store", "burn", builtin{action: Seize, with: 2}},
	{"coin", "burn_from", builtin{action: Seize, subject: 3, with: 1}},
	{"coin", "freeze_coin_store unfreeze_coin_store", builtin{action: Block, subject: 2, with: 1}},
	{"primary_fungible_store", "primary_store ensure_primary_store_exists primary_store_address",
		builtin{yields: itself}},
	{"coin", "create_currency create_regulated_currency create_regulated_currency_v2", builtin{yields: aCurrency}},

	{initiaCoin, "withdraw", builtin{yields: itself, structure: fungibleAssetType, action: Take, with: 3}},
	{initiaCoin, "transfer", builtin{action: Take, with: 4, recipient: 2}},
	{initiaCoin, "deposit", builtin{subject: 2, recipient: 1}},
	{initiaCoin, "mint", builtin{yields: itself, structure: fungibleAssetType, action: Mint, with: 2}},
	{initiaCoin, "mint_to", builtin{action: Mint, with: 3, recipient: 2}},
	{initiaCoin, "freeze_coin_store unfreeze_coin_store", builtin{action: Block, with: 2}},

	// Objects and code.
	{"transfer", "transfer public_transfer", builtin{recipient: 2, mark: func(s *Struct) { s.Transferred = true }}},
	{"transfer", "share_object public_share_object", builtin{action: Share, mark: func(s *Struct) { s.Shared = true }}},
	{"transfer", "freeze_object public_freeze_object", builtin{action: Freeze}},
	{"transfer", "receive public_receive", builtin{yields: itself, action: Shrink}},
	{"object", "transfer transfer_call transfer_raw", builtin{action: Take, with: 2, recipient: 3, movesObject: true}},
	{"object", "transfer_with_ref", builtin{action: Take, recipient: 2}},
	{"code", "publish_package_txn", builtin{action: Upgrade, with: 3}},
	{"package", "authorize_upgrade", builtin{action: Upgrade, with: 3}},
	{"package", "claim", builtin{structure: [2]string{"package", "Publisher"}}},
	{"event", "emit", builtin{mark: func(s *Struct) { s.Emitted = true }}},
	{"event", "emit_event", builtin{subject: 2, mark: func(s *Struct) { s.Emitted = true }}},

	// Time and chance.
	{"clock timestamp", "timestamp_ms now_seconds now_microseconds",
		builtin{yields: aSourceOnly, primitive: u64Type, from: FromClock}},
	{"tx_context", "epoch epoch_timestamp_ms", builtin{yields: aSourceOnly, primitive: u64Type, from: FromClock}},
	{"block reconfiguration", "get_current_block_height current_epoch", builtin{primitive: u64Type, from: FromClock}},
	{"block", "get_block_info get_current_block_timestamp", builtin{from: FromClock}},
	{"tx_context", "digest", builtin{yields: aSourceOnly, primitive: vectorType, from: FromTransaction}},
	{"tx_context", "fresh_object_address", builtin{yields: aSourceOnly, primitive: addressType, from: FromTransaction}},
	{"object", "new", builtin{yields: aSourceOnly, structure: [2]string{"object", "UID"}, from: FromTransaction}},
	{"transaction_context", "get_transaction_hash get_script_hash generate_auid_address generate_auid",
		builtin{from: FromTransaction}},
	{"hash aptos_hash", `sha2_256 sha3_256 keccak256 blake2b256 blake2b_256 sha2_512 sha3_512 sip_hash
		sip_hash_from_value`, builtin{from: FromHash}},
	// Like a hash, a recovered key matches a stored one only for somebody who knows a secret.
	{"ecdsa_k1 ecdsa_r1 secp256k1 ecdsa", "secp256k1_ecrecover secp256r1_ecrecover ecdsa_recover ecrecover",
		builtin{from: FromHash | FromRecovery}},
	{"random", "new_generator", builtin{structure: [2]string{"random", "RandomGenerator"}, from: FromEntropy}},
	{"randomness", `bytes permutation u8_integer u16_integer u32_integer u64_integer u128_integer u256_integer
		u8_range u16_range u32_range u64_range u128_range u256_range`, builtin{action: Roll, from: FromEntropy}},
}
