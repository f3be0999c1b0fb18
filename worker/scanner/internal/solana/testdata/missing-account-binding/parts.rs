use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn create(ctx: Context<Create>) -> Result<()> {
        ctx.accounts.pool.vault = ctx.accounts.vault.key();
        ctx.accounts.pool.feed = ctx.accounts.feed.key();
        Ok(())
    }

    pub fn reprice(ctx: Context<Reprice>) -> Result<()> {
        ctx.accounts.pool.price = ctx.accounts.reserve.amount / 1000;
        Ok(())
    }

    pub fn reprice_soundly(ctx: Context<RepriceSoundly>) -> Result<()> {
        ctx.accounts.pool.price = ctx.accounts.till.amount / 1000;
        Ok(())
    }

    pub fn poll(ctx: Context<Poll>) -> Result<()> {
        ctx.accounts.pool.price = u64::from_le_bytes(*array_ref![ctx.accounts.source.data.borrow(), 8, 8]);
        Ok(())
    }

    pub fn adopt(ctx: Context<Adopt>) -> Result<()> {
        ctx.accounts.pool.price = 0;
        Ok(())
    }

    pub fn adopt_soundly(ctx: Context<AdoptSoundly>) -> Result<()> {
        ctx.accounts.pool.price = 0;
        Ok(())
    }

    pub fn withdraw(ctx: Context<Withdraw>, n: u64) -> Result<()> {
        ctx.accounts.stake.amount -= n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n)
    }

    pub fn withdraw_soundly(ctx: Context<WithdrawSoundly>, n: u64) -> Result<()> {
        ctx.accounts.stake.amount -= n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n)
    }
}

#[derive(Accounts)]
pub struct Create<'info> {
    #[account(init, payer = user, space = 99)]
    pub pool: Account<'info, Pool>,
    pub vault: Account<'info, TokenAccount>,
    pub feed: UncheckedAccount<'info>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Reprice<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    pub reserve: Account<'info, TokenAccount>, // want high `such as .\w+.`
}

#[derive(Accounts)]
pub struct RepriceSoundly<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    #[account(address = pool.vault)]
    pub till: Account<'info, TokenAccount>,
}

#[derive(Accounts)]
pub struct Poll<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    #[account(owner = oracle::ID)]
    pub source: UncheckedAccount<'info>, // want medium `any account of its program`
}

#[derive(Accounts)]
pub struct Adopt<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    #[account(constraint = code.upgrade_authority_address == Some(user.key()))]
    pub code: Account<'info, ProgramData>, // want `upgrade authority`
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct AdoptSoundly<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    #[account(constraint = own.programdata_address()? == Some(code.key()))]
    pub own: Program<'info, Sample>,
    #[account(constraint = code.upgrade_authority_address == Some(user.key()))]
    pub code: Account<'info, ProgramData>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Withdraw<'info> {
    #[account(has_one = vault)]
    pub pool: Account<'info, Pool>,
    #[account(mut, seeds = [user.key().as_ref()], bump)]
    pub stake: Account<'info, Stake>, // want `nothing ties the two`
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct WithdrawSoundly<'info> {
    #[account(has_one = vault)]
    pub pool: Account<'info, Pool>,
    #[account(mut, seeds = [pool.key().as_ref(), user.key().as_ref()], bump)]
    pub stake: Account<'info, Stake>,
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[account]
pub struct Pool {
    pub vault: Pubkey,
    pub feed: Pubkey,
    pub price: u64,
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
