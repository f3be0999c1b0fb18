use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn set_fee(ctx: Context<SetFee>, fee: u64) -> Result<()> {
        ctx.accounts.desk.fee = fee;
        Ok(())
    }

    pub fn write_off(ctx: Context<WriteOff>) -> Result<()> {
        let lost = ctx.accounts.loan.debt;
        ctx.accounts.loan.debt -= lost;
        let route = Burn { mint: ctx.accounts.mint.to_account_info(), from: ctx.accounts.reserve.to_account_info(), authority: ctx.accounts.desk.to_account_info() };
        token::burn(CpiContext::new_with_signer(token::ID, route, &[&[b"desk", &[255]]]), lost)
    }

    pub fn add_route(ctx: Context<AddRoute>, toll: u64) -> Result<()> {
        ctx.accounts.route.toll = toll;
        Ok(())
    }

    pub fn add_feed(ctx: Context<AddFeed>) -> Result<()> {
        ctx.accounts.feed.chief = ctx.accounts.chief.key();
        Ok(())
    }

    /// A feed of the signer's own takes nobody else's place.
    pub fn add_own_feed(ctx: Context<AddOwnFeed>) -> Result<()> {
        ctx.accounts.feed.chief = ctx.accounts.chief.key();
        Ok(())
    }

    pub fn appoint(ctx: Context<Appoint>, chief: Pubkey) -> Result<()> {
        ctx.accounts.desk.chief = chief;
        Ok(())
    }

    /// Anybody may close a loan that is under water.
    pub fn seize(ctx: Context<Seize>) -> Result<()> {
        require!(ctx.accounts.loan.debt > ctx.accounts.loan.pledged * 9 / 10, DeskError::Sound);
        Ok(())
    }
}

#[derive(Accounts)]
pub struct SetFee<'info> {
    #[account(mut)]
    pub desk: Account<'info, Desk>,
    #[account(address = desk.chief)]
    pub head_of_desk: Signer<'info>,
}

#[derive(Accounts)]
pub struct WriteOff<'info> {
    pub desk: Account<'info, Desk>,
    #[account(mut)]
    pub loan: Account<'info, Loan>,
    #[account(mut)]
    pub mint: Account<'info, Mint>,
    #[account(mut)]
    pub reserve: Account<'info, TokenAccount>,
    pub head_of_desk: Signer<'info>, // want `elsewhere that has to be an authority`
}

#[derive(Accounts)]
pub struct AddRoute<'info> {
    pub desk: Account<'info, Desk>,
    #[account(init, payer = payer, space = 99)]
    pub route: Account<'info, Route>,
    pub approver: Signer<'info>, // want `for no other purpose`
    #[account(mut)]
    pub payer: Signer<'info>,
}

#[derive(Accounts)]
pub struct AddFeed<'info> {
    pub desk: Account<'info, Desk>,
    pub mint: Account<'info, Mint>,
    #[account(init, payer = chief, space = 99, seeds = [desk.key().as_ref(), mint.key().as_ref()], bump)]
    pub feed: Account<'info, Feed>,
    #[account(mut)]
    pub chief: Signer<'info>, // want `desk.chief`
}

#[derive(Accounts)]
pub struct AddOwnFeed<'info> {
    pub desk: Account<'info, Desk>,
    #[account(init, payer = chief, space = 99, seeds = [desk.key().as_ref(), chief.key().as_ref()], bump)]
    pub feed: Account<'info, Feed>,
    #[account(mut)]
    pub chief: Signer<'info>,
}

#[derive(Accounts)]
pub struct Appoint<'info> {
    #[account(mut, has_one = chief)]
    pub desk: Account<'info, Desk>,
    pub chief: Signer<'info>,
}

#[derive(Accounts)]
pub struct Seize<'info> {
    #[account(mut, close = keeper)]
    pub loan: Account<'info, Loan>,
    #[account(mut)]
    pub keeper: Signer<'info>,
}

#[account]
pub struct Desk {
    pub chief: Pubkey,
    pub fee: u64,
}

#[account]
pub struct Loan {
    pub owner: Pubkey,
    pub debt: u64,
    pub pledged: u64,
}

#[account]
pub struct Route {
    pub toll: u64,
}

#[account]
pub struct Feed {
    pub chief: Pubkey,
}
