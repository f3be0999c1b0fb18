use pinocchio::{account_info::AccountInfo, pubkey::Pubkey, ProgramResult};

macro_rules! must_sign {
    ($error:expr, $($account:expr),+ $(,)?) => {
        $(
            if !$account.is_signer() {
                return Err($error);
            }
        )+
    };
}

pub struct Cursor<'a> {
    accounts: &'a [AccountInfo],
    next: usize,
}

impl<'a> Cursor<'a> {
    fn take(&mut self) -> &'a AccountInfo {
        let account = &self.accounts[self.next];
        self.next += 1;
        account
    }
}

pub fn set_rate(accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    let mut cursor = Cursor { accounts, next: 0 };
    let (payer, admin, config) = (cursor.take(), cursor.take(), cursor.take());
    must_sign!(Unsigned, payer, admin);
    let state = Config::load_mut(config.try_borrow_mut_data()?)?;
    assert!(state.admin == *admin.key());
    state.rate = data[0];
    Ok(())
}

pub fn set_limit(accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    let mut cursor = Cursor { accounts, next: 0 };
    let (payer, admin, config) = (cursor.take(), cursor.take(), cursor.take());
    must_sign!(Unsigned, payer);
    let state = Config::load_mut(config.try_borrow_mut_data()?)?;
    assert!(state.admin == *admin.key()); // want `.set_limit. compares .admin.`
    state.limit = data[0];
    Ok(())
}

pub fn set_floor(accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    let mut at = 0;
    let payer = &accounts[at];
    at += 1;
    let admin = &accounts[at];
    at += 1;
    must_sign!(Unsigned, payer);
    let state = Config::load_mut(accounts[at].try_borrow_mut_data()?)?;
    assert!(state.admin == *admin.key()); // want `.set_floor. compares .admin.`
    state.floor = data[0];
    Ok(())
}

// The program signs for the address that announces its events.
pub fn announce(accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    let [herald, program] = accounts else { return Err(Missing) };
    assert!(herald.key() == &herald_address::ID);
    let metas = [AccountMeta::readonly_signer(herald.key())];
    let call = Instruction { program_id: &crate::ID, accounts: &metas, data: &[7] };
    invoke_signed(&call, &[herald, program], &[Signer::from(&[Seed::from(b"herald"), Seed::from(&[255])])])
}

pub mod herald_address {}

pub struct Config {
    pub admin: Pubkey,
    pub rate: u8,
    pub limit: u8,
    pub floor: u8,
}
