use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn fill_now(ctx: Context<Fill>, amount: u64) -> Result<()> {
        ctx.accounts.tank.check_valve()?;
        ctx.accounts.tank.check_stage()?;
        fill(ctx.accounts, amount)
    }

    pub fn fill_later(ctx: Context<Fill>, amount: u64) -> Result<()> {
        ctx.accounts.tank.check_valve()?;
        ctx.accounts.tank.check_stage()?;
        fill(ctx.accounts, amount)
    }

    pub fn fill_shut(ctx: Context<Fill>, amount: u64) -> Result<()> { // want `Tank.shut`
        ctx.accounts.tank.check_stage()?;
        fill(ctx.accounts, amount)
    }

    pub fn fill_retired(ctx: Context<Fill>, amount: u64) -> Result<()> { // want `Tank.stage`
        ctx.accounts.tank.check_valve()?;
        fill(ctx.accounts, amount)
    }

    pub fn fill_leaking(ctx: Context<Fill>, amount: u64) -> Result<()> { // want `Tank.leaks`
        ctx.accounts.tank.check_valve()?;
        ctx.accounts.tank.check_stage()?;
        pour(ctx.accounts, amount)
    }

    pub fn govern(ctx: Context<Govern>, shut: bool, stage: u64, leaks: u8) -> Result<()> {
        ctx.accounts.tank.leaks = leaks;
        ctx.accounts.tank.shut = PodBool::from_bool(shut);
        ctx.accounts.tank.stage = stage;
        Ok(())
    }
}

fn fill(accounts: &mut Fill, amount: u64) -> Result<()> {
    if accounts.tank.leaks > 0 {
        return err!(Leaking);
    }
    pour(accounts, amount)
}

fn pour(accounts: &mut Fill, amount: u64) -> Result<()> {
    accounts.tank.level += amount;
    let parties = Transfer { from: accounts.can, to: accounts.inlet, authority: accounts.driver };
    token::transfer(CpiContext::new(accounts.token_program, parties), amount)
}

impl Tank {
    fn check_valve(&self) -> Result<()> {
        let shut: bool = self.shut.into();
        require!(!shut, Shut);
        Ok(())
    }

    fn check_stage(&self) -> Result<()> {
        require!(Stage::from(self.stage) != Stage::Retired, Retired);
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Fill<'info> {
    #[account(mut, has_one = inlet)]
    pub tank: Account<'info, Tank>,
    pub inlet: Account<'info, TokenAccount>,
    pub can: Account<'info, TokenAccount>,
    pub driver: Signer<'info>,
    pub token_program: Program<'info, Token>,
}

#[derive(Accounts)]
pub struct Govern<'info> {
    #[account(mut, has_one = keeper)]
    pub tank: Account<'info, Tank>,
    pub keeper: Signer<'info>,
}

pub enum Stage {
    Running,
    Retired,
}

#[account]
pub struct Tank {
    pub keeper: Pubkey,
    pub inlet: Pubkey,
    pub shut: PodBool,
    pub stage: u64,
    pub leaks: u8,
    pub level: u64,
}
