use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn open(ctx: Context<Open>, starts: i64, ends: i64) -> Result<()> {
        let now = Clock::get()?.unix_timestamp;
        require!(starts > now && ends > now, SaleError::Past);
        ctx.accounts.sale.starts = starts;
        ctx.accounts.sale.ends = ends; // want medium `nothing starts or ends then`
        Ok(())
    }

    pub fn buy(ctx: Context<Buy>) -> Result<()> {
        require!(Clock::get()?.unix_timestamp >= ctx.accounts.sale.starts, SaleError::Early);
        ctx.accounts.sale.sold += 1;
        emit!(Bought { ends: ctx.accounts.sale.ends });
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Open<'info> {
    #[account(zero)]
    pub sale: Account<'info, Sale>,
}

#[derive(Accounts)]
pub struct Buy<'info> {
    #[account(mut)]
    pub sale: Account<'info, Sale>,
}

#[account]
pub struct Sale {
    pub starts: i64,
    pub ends: i64,
    pub sold: u64,
}
