use solana_program::*;

pub fn poll(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let [pool_info, feed, oracle] = accounts else { return Err(NotEnoughAccountKeys) };
    assert_eq!(feed.owner, oracle.key);
    let price = Feed::unpack(&feed.data.borrow())?.price; // want `which can be any program`
    Quote { price }.serialize(&mut *pool_info.data.borrow_mut())
}

pub fn poll_soundly(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let [pool_info, feed, oracle] = accounts else { return Err(NotEnoughAccountKeys) };
    assert_eq!(feed.owner, oracle.key);
    assert_eq!(*oracle.key, ORACLE);
    let price = Feed::unpack(&feed.data.borrow())?.price;
    Quote { price }.serialize(&mut *pool_info.data.borrow_mut())
}
