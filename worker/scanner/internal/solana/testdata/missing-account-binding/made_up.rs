use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn create(ctx: Context<Create>, bonus: u64) -> Result<()> {
        ctx.accounts.pool.notes = ctx.accounts.notes.key();
        ctx.accounts.terms.bonus = bonus;
        Ok(())
    }

    pub fn harvest(ctx: Context<Harvest>) -> Result<()> {
        let route = MintTo { mint: ctx.accounts.reward.to_account_info(), to: ctx.accounts.wallet.to_account_info(), authority: ctx.accounts.voice.to_account_info() };
        token::mint_to(CpiContext::new_with_signer(token::ID, route, &[&[b"voice", &[255]]]), ctx.accounts.pool.rate)
    }

    pub fn cash(ctx: Context<Cash>) -> Result<()> {
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), ctx.accounts.terms.bonus * 2)
    }

    pub fn cash_soundly(ctx: Context<Cash>) -> Result<()> {
        require_keys_eq!(ctx.accounts.terms.currency, ctx.accounts.vault.mint);
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), ctx.accounts.terms.bonus * 2)
    }
}

#[derive(Accounts)]
pub struct Create<'info> {
    #[account(init, payer = user, space = 99)]
    pub pool: Account<'info, Pool>,
    #[account(init, payer = user, space = 99)]
    pub terms: Account<'info, Terms>,
    #[account(init, payer = user, mint::decimals = 6, mint::authority = VOICE)]
    pub notes: Account<'info, Mint>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Harvest<'info> {
    pub pool: Account<'info, Pool>,
    pub reward: Account<'info, Mint>, // want `any of the program's tokens`
    pub wallet: Account<'info, TokenAccount>,
    pub voice: UncheckedAccount<'info>,
}

#[derive(Accounts)]
pub struct Cash<'info> {
    pub terms: Account<'info, Terms>, // want `figures of their own`
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
