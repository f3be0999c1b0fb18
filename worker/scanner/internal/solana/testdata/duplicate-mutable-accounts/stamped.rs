use solana_program::*;

pub fn set_up(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let user = &accounts[0];
    let book_info = &accounts[1];
    let index_info = &accounts[2]; // want `after finding them empty`
    fill(user, book_info, index_info)
}

pub fn set_up_apart(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let [user, book_info, index_info] = accounts else { return Err(NotEnoughAccountKeys) };
    if book_info.key == index_info.key {
        return Err(InvalidArgument);
    }
    fill(user, book_info, index_info)
}

fn fill(user: &AccountInfo, book_info: &AccountInfo, index_info: &AccountInfo) -> ProgramResult {
    let mut book = Book::try_from_slice(&book_info.data.borrow())?;
    let mut index = Index::try_from_slice(&index_info.data.borrow())?;
    if book.tag != 0 || index.tag != 0 {
        return Err(AccountAlreadyInitialized);
    }
    book.tag = 1;
    book.keeper = *user.key;
    book.index = *index_info.key;
    index.tag = 2;
    index.serialize(&mut *index_info.data.borrow_mut())?;
    book.serialize(&mut *book_info.data.borrow_mut())
}
