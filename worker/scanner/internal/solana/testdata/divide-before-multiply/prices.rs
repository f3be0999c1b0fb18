use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn convert(ctx: Context<Convert>, n: u64) -> Result<()> {
        ctx.accounts.desk.last = ctx.accounts.desk.bid / ctx.accounts.desk.ask * n; // want medium `drops its remainder`
        ctx.accounts.desk.mean = (ctx.accounts.desk.bid + ctx.accounts.desk.last) / ctx.accounts.desk.ask * n; // want low `drops its remainder`
        ctx.accounts.desk.exact = n * ctx.accounts.desk.bid / ctx.accounts.desk.ask;
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Convert<'info> {
    #[account(mut)]
    pub desk: Account<'info, Desk>,
}

#[account]
pub struct Desk {
    pub bid: u64,
    pub ask: u64,
    pub last: u64,
    pub mean: u64,
    pub exact: u64,
}
