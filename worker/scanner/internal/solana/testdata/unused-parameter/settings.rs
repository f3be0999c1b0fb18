use anchor_lang::prelude::*;

#[program]
pub mod fixtures {
    use super::*;

    pub fn configure(ctx: Context<Configure>, settings: Settings) -> Result<()> {
        require!(settings.cap > 0, Invalid);
        ctx.accounts.config.fee = settings.fee; // want medium `but not .cap., so .config.cap. keeps`
        Ok(())
    }

    pub fn configure_all(ctx: Context<Configure>, settings: Settings) -> Result<()> {
        ctx.accounts.config.fee = settings.fee;
        ctx.accounts.config.cap = settings.cap * 100;
        Ok(())
    }

    pub fn set_fee(ctx: Context<Configure>, fee: u16, _cap: u64) -> Result<()> {
        ctx.accounts.config.fee = fee;
        Ok(())
    }

    pub fn set_both(ctx: Context<Configure>, fee: u16, cap: u64) -> Result<()> {
        require!(fee < 500 && cap > 0, Invalid);
        ctx.accounts.config.fee = fee; // want medium `but not .cap.`
        Ok(())
    }

    pub fn set_fee_below(ctx: Context<Configure>, fee: u16, cap: u64) -> Result<()> {
        require!(fee as u64 <= cap, Invalid);
        ctx.accounts.config.fee = fee;
        Ok(())
    }

    pub fn renew(ctx: Context<Configure>, deadline: i64) -> Result<()> {
        require!(Clock::get()?.unix_timestamp <= deadline, TooLate);
        ctx.accounts.config.cap += 1;
        Ok(())
    }

    pub fn renew_twice(ctx: Context<Configure>, deadline: i64) -> Result<()> { // want medium `never uses .deadline.`
        ctx.accounts.config.cap += 2;
        Ok(())
    }
}

pub struct Settings {
    pub fee: u16,
    pub cap: u64,
}

#[derive(Accounts)]
pub struct Configure<'info> {
    #[account(mut, has_one = admin)]
    pub config: Account<'info, Config>,
    pub admin: Signer<'info>,
}

#[account]
pub struct Config {
    pub admin: Pubkey,
    pub fee: u16,
    pub cap: u64,
}
