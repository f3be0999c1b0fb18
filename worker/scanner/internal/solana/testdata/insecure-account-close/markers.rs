use anchor_lang::prelude::*;

pub fn unlist(ctx: Context<Unlist>) -> Result<()> {
    **ctx.accounts.user.try_borrow_mut_lamports()? += ctx.accounts.marker.lamports();
    **ctx.accounts.marker.try_borrow_mut_lamports()? = 0; // want medium `leaves its data and its owner`
    Ok(())
}

pub fn cash(ctx: Context<Cash>) -> Result<()> {
    ctx.accounts.ticket.worth = 0;
    **ctx.accounts.ticket.to_account_info().try_borrow_mut_lamports()? = 0; // want low `takes all the lamports`
    Ok(())
}

#[derive(Accounts)]
pub struct Unlist<'info> {
    #[account(mut, owner = crate::ID, seeds = [user.key().as_ref()], bump)]
    pub marker: UncheckedAccount<'info>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Cash<'info> {
    #[account(mut)]
    pub ticket: Account<'info, Ticket>,
}
