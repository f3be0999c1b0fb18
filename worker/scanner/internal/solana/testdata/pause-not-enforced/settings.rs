use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn configure(ctx: Context<Govern>, cap: u64, floor: u64) -> Result<()> {
        ctx.accounts.sale.cap = cap; // want `limits nothing`
        ctx.accounts.sale.floor = floor;
        Ok(())
    }

    pub fn order(ctx: Context<Order>, n: u64) -> Result<()> {
        require!(n >= ctx.accounts.sale.floor, SaleError::TooSmall);
        ctx.accounts.sale.ordered += n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.buyer, n)
    }
}

#[derive(Accounts)]
pub struct Govern<'info> {
    #[account(mut, has_one = admin)]
    pub sale: Account<'info, Sale>,
    pub admin: Signer<'info>,
}

#[derive(Accounts)]
pub struct Order<'info> {
    #[account(mut)]
    pub sale: Account<'info, Sale>,
    #[account(mut, address = VAULT)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
    pub buyer: Signer<'info>,
}

#[account]
pub struct Sale {
    pub admin: Pubkey,
    pub cap: u64,
    pub floor: u64,
    pub ordered: u64,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}
