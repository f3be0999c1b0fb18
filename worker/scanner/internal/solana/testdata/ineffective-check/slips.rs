use anchor_lang::prelude::*;

macro_rules! validate {
    ($holds:expr, $error:expr) => {
        if $holds { Ok(()) } else { Err($error) }
    };
}

impl Loan {
    fn check_cover(&self) -> Result<()> {
        require!(self.collateral >= self.debt, LoanError::Uncovered);
        Ok(())
    }

    fn is_covered(&self) -> bool {
        self.collateral >= self.debt
    }

    fn accrue(&mut self) -> Result<()> {
        require!(self.debt > 0, LoanError::Empty);
        self.debt += 1;
        Ok(())
    }

    fn take_flag(&mut self) -> bool {
        std::mem::take(&mut self.flagged)
    }
}

pub fn careless(ctx: Context<Act>) -> Result<()> {
    let loan = &mut ctx.accounts.loan;
    if loan.flagged {
        err!(LoanError::Flagged); // want medium `does not return it`
    }
    if loan.debt > LIMIT {
        Err(LoanError::TooLarge.into()); // want `does not return it`
    }
    loan.check_cover(); // want medium `Nothing looks at the result`
    let _ = loan.check_cover(); // want medium `Nothing looks at the result`
    loan.check_cover().map_err(|_| LoanError::Other); // want `Nothing looks at the result`
    loan.is_covered(); // want `Nothing looks at the result`
    validate!(loan.debt > 0, LoanError::Empty); // want `Nothing looks at the result`
    loan.owner == ctx.accounts.owner.key(); // want `Nothing looks at the result`
    require_keys_eq!(loan.owner, loan.owner); // want `with itself`
    let _ = loan.accrue(); // want low `left undone`
    Ok(())
}

pub fn careful(ctx: Context<Act>) -> Result<()> {
    let loan = &mut ctx.accounts.loan;
    if loan.flagged {
        return err!(LoanError::Flagged);
    }
    if loan.debt > LIMIT {
        Err(LoanError::TooLarge)?;
    }
    loan.check_cover()?;
    loan.check_cover().unwrap();
    loan.check_cover().map_err(|_| LoanError::Other)?;
    require!(loan.is_covered(), LoanError::Uncovered);
    validate!(loan.debt > 0, LoanError::Empty)?;
    require_keys_eq!(loan.owner, ctx.accounts.owner.key());
    error!("only a log");
    // These are called for what they change.
    loan.take_flag();
    loan.notes.retain(|note| *note != 0);
    Ok(())
}

#[derive(Accounts)]
pub struct Act<'info> {
    #[account(mut)]
    pub loan: Account<'info, Loan>,
    pub owner: Signer<'info>,
}

#[account]
pub struct Loan {
    pub owner: Pubkey,
    pub collateral: u64,
    pub debt: u64,
    pub flagged: bool,
    pub notes: Vec<u8>,
}
