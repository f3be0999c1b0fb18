use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn create(ctx: Context<Create>) -> Result<()> {
        ctx.accounts.pool.till = ctx.accounts.till.key();
        Ok(())
    }

    // An error or a log that mentions both accounts does not compare them.
    pub fn fund(ctx: Context<Fund>, n: u64) -> Result<()> {
        if n == 0 {
            return Err(describe(ctx.accounts.pool.till, ctx.accounts.till.key()));
        }
        emit!(Funded { label: label_of(&ctx.accounts.pool, &ctx.accounts.till) });
        pay_in(&ctx.accounts.wallet, &ctx.accounts.till, &ctx.accounts.user, n)
    }

    // Only the leader's record is stored, and everybody else's may be used too.
    pub fn crown(ctx: Context<Play>) -> Result<()> {
        if ctx.accounts.player.score > ctx.accounts.pool.best {
            ctx.accounts.pool.leader = ctx.accounts.player.key();
        }
        Ok(())
    }

    pub fn play(ctx: Context<Play>) -> Result<()> {
        ctx.accounts.player.score += ctx.accounts.pool.bonus;
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Create<'info> {
    #[account(init, payer = user, space = 99)]
    pub pool: Account<'info, Pool>,
    pub till: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Fund<'info> {
    pub pool: Account<'info, Pool>,
    pub till: Account<'info, TokenAccount>, // want `never compares .till.`
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Play<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    #[account(mut)]
    pub player: Account<'info, Player>,
}

#[account]
pub struct Player {
    pub score: u64,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}
