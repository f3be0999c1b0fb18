use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn redeem_loosely(ctx: Context<Redeem>) -> Result<()> {
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), ctx.accounts.letter.amount) // want `submits it first`
    }

    pub fn redeem_signed(ctx: Context<Redeem>) -> Result<()> {
        oracle::verify(&[ctx.accounts.wallet.owner.as_ref(), ctx.accounts.letter.key().as_ref()].concat())?;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), ctx.accounts.letter.amount)
    }

    /// The fee is the relayer's to send anywhere.
    pub fn redeem(ctx: Context<Redeem>) -> Result<()> {
        require_keys_eq!(ctx.accounts.inbox.key(), ctx.accounts.letter.to);
        pay_out(&ctx.accounts.vault, &ctx.accounts.inbox, ctx.accounts.vault.to_account_info(), ctx.accounts.letter.amount)?;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), ctx.accounts.letter.fee)
    }
}

#[derive(Accounts)]
pub struct Redeem<'info> {
    pub letter: Account<'info, Letter>,
    #[account(init, payer = relayer, space = 9, seeds = [letter.key().as_ref()], bump)]
    pub spent: Account<'info, Spent>,
    #[account(mut, address = VAULT)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut)]
    pub inbox: Account<'info, TokenAccount>,
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
    #[account(mut)]
    pub relayer: Signer<'info>,
}

#[account]
pub struct Letter {
    pub to: Pubkey,
    pub amount: u64,
    pub fee: u64,
}

#[account]
pub struct Spent {
    pub spare: u8,
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
