use anchor_lang::prelude::*;

#[program]
pub mod queue {
    pub fn open(ctx: Context<Open>) -> Result<()> {
        ctx.accounts.tray.holder = ctx.accounts.holder.key();
        Ok(())
    }

    pub fn clear(ctx: Context<Clear>) -> Result<()> {
        ctx.accounts.tray.locked = 0;
        Ok(())
    }

    pub fn cancel(ctx: Context<Cancel>, id: u64) -> Result<()> {
        let tray = &mut ctx.accounts.tray;
        let order = tray.orders.iter().find(|o| o.id == id).unwrap();
        tray.locked -= order.size;
        Ok(())
    }

    // An order that has run out is anybody's to remove.
    pub fn expire(ctx: Context<Expire>, id: u64) -> Result<()> {
        let tray = &mut ctx.accounts.tray;
        let order = tray.orders.iter().find(|o| o.id == id).unwrap();
        require!(order.until < Clock::get()?.unix_timestamp, TrayError::Live);
        tray.locked -= order.size;
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Open<'info> {
    #[account(init, payer = holder, space = 900)]
    pub tray: Account<'info, Tray>,
    pub holder: Signer<'info>,
}

#[derive(Accounts)]
pub struct Clear<'info> {
    #[account(mut, has_one = holder)]
    pub tray: Account<'info, Tray>,
    pub holder: Signer<'info>,
}

#[derive(Accounts)]
pub struct Cancel<'info> {
    #[account(mut)]
    pub tray: Account<'info, Tray>,
    pub caller: Signer<'info>, // want `anyone can decide on .tray.locked.`
}

#[derive(Accounts)]
pub struct Expire<'info> {
    #[account(mut)]
    pub tray: Account<'info, Tray>,
    pub keeper: Signer<'info>,
}

#[account]
pub struct Tray {
    pub holder: Pubkey,
    pub orders: [Order; 8],
    pub locked: u64,
}

pub struct Order {
    pub id: u64,
    pub size: u64,
    pub until: i64,
}
