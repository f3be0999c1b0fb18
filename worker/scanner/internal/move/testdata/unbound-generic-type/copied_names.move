module zoo::pens {
    use aptos_framework::coin::{Self, Coin};
    use aptos_framework::object::{Self, Object};
    use aptos_token_objects::token::{Self, Token};
    use std::signer;
    use std::string::utf8;

    struct Zoo has key { feed: Coin<AptosCoin> }

    fun feed(keeper: &signer, amount: u64) acquires Zoo {
        coin::deposit(signer::address_of(keeper), coin::extract(&mut borrow_global_mut<Zoo>(@zoo).feed, amount))
    }

    public entry fun board(keeper: &signer, animal: Object<Token>) acquires Zoo {
        assert!(token::collection_name(animal) == utf8(b"Otters"), 1); // want high `anybody can copy a name`
        object::transfer(keeper, animal, @zoo);
        feed(keeper, 100)
    }

    public entry fun board_pedigree(keeper: &signer, animal: Object<Token>) acquires Zoo {
        assert!(token::collection_name(animal) == utf8(b"Otters") && token::creator(animal) == @breeder, 1);
        object::transfer(keeper, animal, @zoo);
        feed(keeper, 100)
    }

    public entry fun pay<T>(keeper: &signer, amount: u64) acquires Zoo {
        assert!(coin::symbol<T>() == utf8(b"USDC"), 2); // want high `anybody can copy a name`
        coin::transfer<T>(keeper, @zoo, amount);
        feed(keeper, amount)
    }
}
