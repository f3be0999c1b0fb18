use solana_program::{account_info::AccountInfo, entrypoint::ProgramResult, pubkey::Pubkey};

pub fn open(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let [pool_info, keeper_info, gold_info, silver_info] = accounts else { return Err(Missing) }; // want `stores .silver_info.`
    let gold = Account::unpack(&gold_info.data.borrow())?;
    let silver = Account::unpack(&silver_info.data.borrow())?;
    assert!(gold.owner == *keeper_info.key && gold.mint != silver.mint);
    let pool = Version::First(Pool { gold: *gold_info.key, silver: *silver_info.key });
    match pool {
        Version::First(first) => Pool::pack(first, &mut pool_info.data.borrow_mut()),
    }
}

pub fn drain(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let [pool_info, keeper_info, one_info, other_info, to_info] = accounts else { return Err(Missing) };
    let pool = Pool::unpack(&pool_info.data.borrow())?;
    assert!(pool.gold == *one_info.key && pool.silver == *other_info.key);
    Transfer { from: one_info, to: to_info, authority: keeper_info, amount: 1 }.invoke_signed(&[&[b"keeper", &[1]]])?;
    Transfer { from: other_info, to: to_info, authority: keeper_info, amount: 1 }.invoke_signed(&[&[b"keeper", &[1]]])
}

pub enum Version {
    First(Pool),
}

pub struct Pool {
    pub gold: Pubkey,
    pub silver: Pubkey,
}

pub struct Transfer<'a> {
    from: &'a AccountInfo<'a>,
    to: &'a AccountInfo<'a>,
    authority: &'a AccountInfo<'a>,
    amount: u64,
}

impl Transfer<'_> {
    fn invoke_signed(&self, seeds: &[&[&[u8]]]) -> ProgramResult {
        invoke_signed(&Instruction { program_id: TOKEN, accounts: vec![], data: vec![3] }, &[self.from, self.to], seeds)
    }
}
