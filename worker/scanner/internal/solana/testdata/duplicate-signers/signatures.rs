use anchor_lang::prelude::*;

pub fn indexed(ctx: Context<Act>, digest: [u8; 32], votes: Vec<Vote>) -> Result<()> {
    let board = &ctx.accounts.board;
    require!(votes.len() > board.seats.len() * 2 / 3, TooFew);
    for vote in &votes { // want high `several times`
        let key = secp256k1_recover(&digest, vote.parity, &vote.bytes).unwrap();
        require!(key.0 == board.seats[vote.seat as usize], Stranger);
    }
    Ok(())
}

pub fn searched(ctx: Context<Act>, digest: [u8; 32], votes: Vec<Vote>) -> Result<()> {
    let board = &ctx.accounts.board;
    let mut ayes = 0;
    for vote in votes { // want high `several times`
        let key = secp256k1_recover(&digest, vote.parity, &vote.bytes).unwrap();
        if board.seats.contains(&key.0) {
            ayes += 1;
        }
    }
    require!(ayes >= board.threshold, TooFew);
    Ok(())
}

pub fn rising(ctx: Context<Act>, digest: [u8; 32], votes: Vec<Vote>) -> Result<()> {
    let board = &ctx.accounts.board;
    require!(votes.len() > board.seats.len() * 2 / 3, TooFew);
    let mut floor = 0;
    for vote in &votes {
        let key = secp256k1_recover(&digest, vote.parity, &vote.bytes).unwrap();
        require!(key.0 == board.seats[vote.seat as usize], Stranger);
        require!(vote.seat >= floor, Twice);
        floor = vote.seat + 1;
    }
    Ok(())
}

pub fn by_position(ctx: Context<Act>, digest: [u8; 32], votes: Vec<Vote>) -> Result<()> {
    let board = &ctx.accounts.board;
    require!(votes.len() > board.seats.len() * 2 / 3, TooFew);
    for (i, vote) in votes.iter().enumerate() {
        let key = secp256k1_recover(&digest, vote.parity, &vote.bytes).unwrap();
        require!(key.0 == board.seats[i], Stranger);
    }
    Ok(())
}

pub fn paired(ctx: Context<Act>, digest: [u8; 32], votes: Vec<Vote>) -> Result<()> {
    let board = &ctx.accounts.board;
    require!(votes.len() > board.seats.len() * 2 / 3, TooFew);
    require!(votes.windows(2).all(|pair| pair[0].seat < pair[1].seat), Twice);
    for vote in &votes {
        let key = secp256k1_recover(&digest, vote.parity, &vote.bytes).unwrap();
        require!(key.0 == board.seats[vote.seat as usize], Stranger);
    }
    Ok(())
}

pub fn only_capped(ctx: Context<Act>, digest: [u8; 32], votes: Vec<Vote>) -> Result<()> {
    let board = &ctx.accounts.board;
    require!(votes.len() <= board.seats.len(), TooMany);
    for vote in &votes {
        let key = secp256k1_recover(&digest, vote.parity, &vote.bytes).unwrap();
        require!(key.0 == board.seats[vote.seat as usize], Stranger);
    }
    Ok(())
}

pub fn ordered_by_the_caller(ctx: Context<Act>, digest: [u8; 32], votes: Vec<Vote>) -> Result<()> {
    let board = &ctx.accounts.board;
    let mut floor = 0;
    for vote in &votes {
        require!(vote.seat >= floor, Twice);
        floor = vote.seat + 1;
    }
    carry(board, digest, &votes)?;
    Ok(())
}

fn carry(board: &Board, digest: [u8; 32], votes: &[Vote]) -> Result<()> {
    require!(votes.len() > board.seats.len() * 2 / 3, TooFew);
    for vote in votes {
        let key = secp256k1_recover(&digest, vote.parity, &vote.bytes).unwrap();
        require!(key.0 == board.seats[vote.seat as usize], Stranger);
    }
    Ok(())
}

pub struct Vote {
    seat: u8,
    parity: u8,
    bytes: [u8; 64],
}

#[derive(Accounts)]
pub struct Act<'info> {
    #[account(mut)]
    board: Account<'info, Board>,
}

#[account]
pub struct Board {
    seats: Vec<[u8; 64]>,
    threshold: usize,
}
