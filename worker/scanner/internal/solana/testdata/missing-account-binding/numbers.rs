use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn open_lane(ctx: Context<OpenLane>, lane_no: u16) -> Result<()> {
        ctx.accounts.registry.lanes.push(ctx.accounts.lane.key());
        Ok(())
    }

    pub fn join(ctx: Context<Join>, lane_no: u16) -> Result<()> {
        ctx.accounts.seat.rider = ctx.accounts.rider.key();
        ctx.accounts.seat.lane_no = lane_no;
        Ok(())
    }

    // The registry lists every lane, so there is nothing to compare.
    pub fn ride(ctx: Context<Ride>, lane_no: u16) -> Result<()> {
        require!(ctx.accounts.seat.lane_no == lane_no, WrongLane);
        ctx.accounts.seat.trips += 1;
        ctx.accounts.lane.trips += 1;
        Ok(())
    }

    pub fn ride_anywhere(ctx: Context<RideAnywhere>, lane_no: u16) -> Result<()> {
        ctx.accounts.seat.trips += 1;
        ctx.accounts.lane.trips += 1;
        Ok(())
    }
}

#[derive(Accounts)]
#[instruction(lane_no: u16)]
pub struct OpenLane<'info> {
    #[account(mut, seeds = [b"registry"], bump)]
    pub registry: Account<'info, Registry>,
    #[account(init, payer = builder, space = 16, seeds = [b"lane", &lane_no.to_le_bytes()], bump)]
    pub lane: Account<'info, Lane>,
    #[account(mut, address = MAYOR)]
    pub builder: Signer<'info>,
}

#[derive(Accounts)]
#[instruction(lane_no: u16)]
pub struct Join<'info> {
    #[account(init, payer = rider, space = 50, seeds = [b"seat", rider.key.as_ref(), &lane_no.to_le_bytes()], bump)]
    pub seat: Account<'info, Seat>,
    #[account(mut)]
    pub rider: Signer<'info>,
}

#[derive(Accounts)]
#[instruction(lane_no: u16)]
pub struct Ride<'info> {
    pub registry: Account<'info, Registry>,
    #[account(mut, seeds = [b"lane", &lane_no.to_le_bytes()], bump)]
    pub lane: Account<'info, Lane>,
    #[account(mut, has_one = rider)]
    pub seat: Account<'info, Seat>,
    pub rider: Signer<'info>,
}

#[derive(Accounts)]
#[instruction(lane_no: u16)]
pub struct RideAnywhere<'info> {
    #[account(mut, seeds = [b"lane", &lane_no.to_le_bytes()], bump)]
    pub lane: Account<'info, Lane>,
    #[account(mut, has_one = rider)]
    pub seat: Account<'info, Seat>, // want `goes by .lane_no. and does not tie .seat.`
    pub rider: Signer<'info>,
}

#[account]
pub struct Registry {
    pub lanes: Vec<Pubkey>,
}

#[account]
pub struct Lane {
    pub trips: u64,
}

#[account]
pub struct Seat {
    pub rider: Pubkey,
    pub lane_no: u16,
    pub trips: u64,
}
