use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn claim(ctx: Context<Claim>) -> Result<()> {
        ctx.accounts.card.claimed = true; // want `never tests it`
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), BONUS)
    }

    pub fn claim_once(ctx: Context<Claim>) -> Result<()> {
        require!(!ctx.accounts.card.claimed, CardError::Twice);
        ctx.accounts.card.claimed = true;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), BONUS)
    }

    pub fn earn(ctx: Context<Claim>) -> Result<()> {
        ctx.accounts.card.left += 1;
        ctx.accounts.card.right += 1;
        Ok(())
    }

    pub fn collect(ctx: Context<Claim>) -> Result<()> {
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), ctx.accounts.card.left)?;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), ctx.accounts.card.right)?; // want `lowers only .left.`
        ctx.accounts.card.left = 0;
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Claim<'info> {
    #[account(mut, seeds = [user.key().as_ref()], bump)]
    pub card: Account<'info, Card>,
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[account]
pub struct Card {
    pub claimed: bool,
    pub left: u64,
    pub right: u64,
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
