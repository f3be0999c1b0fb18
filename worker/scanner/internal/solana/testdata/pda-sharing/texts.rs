use anchor_lang::prelude::*;

pub fn name(ctx: Context<Name>, group: String, title: String) -> Result<()> {
    Ok(())
}

#[derive(Accounts)]
#[instruction(group: String, title: String)]
pub struct Name<'info> {
    #[account(init, payer = user, space = 8, seeds = [group.as_bytes(), title.as_bytes()], bump)]
    pub joined: Account<'info, Label>, // want `nothing between them`
    #[account(init, payer = user, space = 8, seeds = [group.as_bytes(), b"/", title.as_bytes()], bump)]
    pub parted: Account<'info, Label>,
    pub user: Signer<'info>,
}
