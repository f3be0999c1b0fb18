use solana_program::*;

pub fn give(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let item_info = &accounts[0]; // want `in another saves that account`
    let (user, heir) = (&accounts[1], &accounts[2]);
    assert!(user.is_signer);
    let mut item = Item::try_from_slice(&item_info.data.borrow())?;
    if item.form == Form::Packed {
        item.digest = pack(heir.key);
        item.serialize(&mut *item_info.data.borrow_mut())
    } else {
        assert_eq!(item.holder, *user.key);
        item.holder = *heir.key;
        item.serialize(&mut *item_info.data.borrow_mut())
    }
}

pub fn give_soundly(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let [item_info, user, heir] = accounts else { return Err(NotEnoughAccountKeys) };
    let mut item = Item::try_from_slice(&item_info.data.borrow())?;
    assert!(user.is_signer && item.holder == *user.key);
    if item.form == Form::Packed {
        item.digest = pack(heir.key);
        item.serialize(&mut *item_info.data.borrow_mut())
    } else {
        item.holder = *heir.key;
        item.serialize(&mut *item_info.data.borrow_mut())
    }
}
