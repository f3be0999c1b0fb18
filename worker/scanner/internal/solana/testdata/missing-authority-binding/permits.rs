use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn name_keeper(ctx: Context<NameKeeper>) -> Result<()> {
        ctx.accounts.badge.keeper = ctx.accounts.keeper.key();
        Ok(())
    }

    pub fn post(ctx: Context<Post>) -> Result<()> {
        ctx.accounts.board.posts += 1;
        Ok(())
    }

    // A sponsor opens a locker for somebody, who then uses it as their own.
    pub fn open_locker(ctx: Context<OpenLocker>) -> Result<()> {
        ctx.accounts.locker.tenant = ctx.accounts.tenant.key();
        Ok(())
    }

    pub fn visit(ctx: Context<Visit>) -> Result<()> {
        ctx.accounts.locker.visits += 1;
        Ok(())
    }
}

#[derive(Accounts)]
pub struct NameKeeper<'info> {
    #[account(init, payer = issuer, space = 40, seeds = [b"badge", keeper.key().as_ref()], bump)]
    pub badge: Account<'info, Badge>, // want `lets anyone issue a .Badge.`
    pub keeper: UncheckedAccount<'info>,
    #[account(mut)]
    pub issuer: Signer<'info>,
    pub system_program: Program<'info, System>,
}

#[derive(Accounts)]
pub struct Post<'info> {
    #[account(has_one = keeper)]
    pub badge: Account<'info, Badge>,
    pub keeper: Signer<'info>,
    #[account(mut)]
    pub board: Account<'info, Board>,
}

#[derive(Accounts)]
pub struct OpenLocker<'info> {
    #[account(init, payer = sponsor, space = 48, seeds = [b"locker", tenant.key().as_ref()], bump)]
    pub locker: Account<'info, Locker>,
    pub tenant: UncheckedAccount<'info>,
    #[account(mut)]
    pub sponsor: Signer<'info>,
    pub system_program: Program<'info, System>,
}

#[derive(Accounts)]
pub struct Visit<'info> {
    #[account(mut, has_one = tenant)]
    pub locker: Account<'info, Locker>,
    pub tenant: Signer<'info>,
}

#[account]
pub struct Badge {
    pub keeper: Pubkey,
}

#[account]
pub struct Board {
    pub posts: u64,
}

#[account]
pub struct Locker {
    pub tenant: Pubkey,
    pub visits: u64,
}
