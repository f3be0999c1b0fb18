use anchor_lang::prelude::*;

pub trait Pricing {
    fn accept(&self, reserve: &Account<Reserve>, market: &Account<Market>) -> Result<()>;
    fn admit(&self, reserve: &Account<Reserve>, market: &Account<Market>) -> Result<()> {
        require!(reserve.rate < market.ceiling, MarketError::Dear);
        Ok(())
    }
}

pub struct Flat {}
pub struct Sloped {}

impl Pricing for Flat {
    fn accept(&self, reserve: &Account<Reserve>, market: &Account<Market>) -> Result<()> {
        require_keys_eq!(reserve.market, market.key());
        Ok(())
    }
}

impl Pricing for Sloped {
    fn accept(&self, reserve: &Account<Reserve>, market: &Account<Market>) -> Result<()> {
        require_keys_eq!(market.key(), reserve.market);
        Ok(())
    }
}

pub enum Curve {
    Flat(Flat),
    Sloped(Sloped),
}

impl Curve {
    fn pricing(&self) -> &dyn Pricing {
        match self {
            Curve::Flat(inner) => inner,
            Curve::Sloped(inner) => inner,
        }
    }
}

pub fn raise(ctx: Context<Raise>) -> Result<()> {
    ctx.accounts.market.curve.pricing().accept(&ctx.accounts.reserve, &ctx.accounts.market)?;
    ctx.accounts.reserve.rate += ctx.accounts.market.ceiling;
    Ok(())
}

pub fn lower(ctx: Context<Lower>) -> Result<()> {
    ctx.accounts.market.curve.pricing().admit(&ctx.accounts.reserve, &ctx.accounts.market)?;
    ctx.accounts.reserve.rate -= ctx.accounts.market.ceiling;
    Ok(())
}

#[derive(Accounts)]
pub struct Raise<'info> {
    pub market: Account<'info, Market>,
    #[account(mut)]
    pub reserve: Account<'info, Reserve>,
}

#[derive(Accounts)]
pub struct Lower<'info> {
    pub market: Account<'info, Market>, // want `.lower. never compares .market. with .reserve.market.`
    #[account(mut)]
    pub reserve: Account<'info, Reserve>,
}

#[account]
pub struct Market {
    pub curve: Curve,
    pub ceiling: u64,
}

#[account]
pub struct Reserve {
    pub market: Pubkey,
    pub rate: u64,
}
