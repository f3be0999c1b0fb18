use solana_program::*;

pub fn set_rate(program_id: &Pubkey, accounts: &[AccountInfo], rate: u64) -> ProgramResult {
    let (fixed, _) = array_refs![accounts, 2; ..;];
    let [keeper, pool_info] = fixed;
    checks::check_signer(keeper)?;
    let pool = Pool::load_mut(pool_info)?;
    checks::check_account_key(keeper, &pool.keeper)?;
    pool.rate = rate;
    Ok(())
}

pub fn set_limit(program_id: &Pubkey, accounts: &[AccountInfo], limit: u64) -> ProgramResult {
    let (fixed, _) = array_refs![accounts, 2; ..;];
    let [keeper, pool_info] = fixed;
    checks::check_signer(keeper)?;
    Pool::load_mut(pool_info)?.limit = limit; // want `no signer is ever compared`
    Ok(())
}

// This one may compare the signer with a constant.
pub fn set_floor(program_id: &Pubkey, accounts: &[AccountInfo], floor: u64) -> ProgramResult {
    checks::check_council_signer(&accounts[0])?;
    Pool::load_mut(&accounts[1])?.floor = floor;
    Ok(())
}

pub fn delegate(program_id: &Pubkey, accounts: &[AccountInfo], amount: u64) -> ProgramResult {
    let [user, pool_info, vault, spender] = accounts else { return Err(NotEnoughAccountKeys) };
    checks::check_signer(user)?;
    let pool = Pool::load_mut(pool_info)?;
    let call = spl_token::instruction::approve(&spl_token::ID, vault.key, spender.key, pool_info.key, &[], amount)?;
    invoke_signed(&call, accounts, &[&[b"pool", &[pool.bump]]]) // want `gives away a token account`
}

pub struct Pool {
    pub keeper: Pubkey,
    pub rate: u64,
    pub limit: u64,
    pub floor: u64,
    pub bump: u8,
}

impl Pool {
    fn load_mut<'a>(info: &'a AccountInfo) -> Result<&'a mut Self, ProgramError> {
        checks::check_account_owner(info, &crate::ID)?;
        Ok(bytemuck::from_bytes_mut::<Self>(&mut info.data.borrow_mut()))
    }
}
