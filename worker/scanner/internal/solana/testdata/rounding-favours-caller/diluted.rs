use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn deposit(ctx: Context<Deposit>, n: u64) -> Result<()> {
        let shares = n * ctx.accounts.notes.supply / ctx.accounts.vault.amount;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n)?;
        token::mint_to(ctx.accounts.minting(), shares) // want `gets none`
    }

    pub fn deposit_soundly(ctx: Context<Deposit>, n: u64) -> Result<()> {
        let shares = n * ctx.accounts.notes.supply / ctx.accounts.vault.amount;
        require!(shares > 0, VaultError::TooSmall);
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n)?;
        token::mint_to(ctx.accounts.minting(), shares)
    }
}

impl<'info> Deposit<'info> {
    fn minting(&self) -> CpiContext<'_, '_, '_, 'info, MintTo<'info>> {
        let route = MintTo { mint: self.notes.to_account_info(), to: self.purse.to_account_info(), authority: self.notes.to_account_info() };
        CpiContext::new_with_signer(token::ID, route, &[&[b"notes", &[255]]])
    }
}

#[derive(Accounts)]
pub struct Deposit<'info> {
    pub notes: Account<'info, Mint>,
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub purse: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}
