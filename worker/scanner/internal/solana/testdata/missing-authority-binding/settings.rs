use anchor_lang::prelude::*;

#[program]
pub mod settings {
    pub fn tune(ctx: Context<Tune>, knob: Knob, value: u64) -> Result<()> {
        let config = &mut ctx.accounts.config;
        match knob {
            Knob::Fee => {
                require_keys_eq!(ctx.accounts.caller.key(), config.admin);
                config.fee = value;
            }
            Knob::Cap => config.cap = value,
        }
        Ok(())
    }

    pub fn tune_by_role(ctx: Context<TuneByRole>, knob: Knob, value: u64) -> Result<()> {
        let config = &mut ctx.accounts.config;
        match knob {
            Knob::Fee => {
                require_keys_eq!(ctx.accounts.caller.key(), config.admin);
                config.fee = value;
            }
            Knob::Cap => {
                require_keys_eq!(ctx.accounts.caller.key(), RISK_DESK);
                config.cap = value;
            }
        }
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Tune<'info> {
    #[account(mut)]
    pub config: Account<'info, Config>, // want `in one case`
    pub caller: Signer<'info>,
}

#[derive(Accounts)]
pub struct TuneByRole<'info> {
    #[account(mut)]
    pub config: Account<'info, Config>,
    pub caller: Signer<'info>,
}
