// SPDX-License-Identifier: MIT
pragma solidity ^0.6.12;

// The pool's address is worked out with a hash, and an entry that is named like ERC-20's sets balances.
contract ComputedPair {
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    mapping(address => bool) private maySell;
    mapping(address => uint256) private sales;
    uint256 public totalSupply;
    uint256 private mostSales;
    address private owner;

    constructor(uint256 supply) public {
        owner = msg.sender;
        totalSupply = supply * 10 ** 18;
        balanceOf[msg.sender] = totalSupply;
    }
    function poolOf(address token) private pure returns (address) {
        return address(uint256(keccak256(abi.encodePacked(hex"ff", address(1), keccak256(abi.encodePacked(token, address(2)))))));
    }
    function passes(address from, address to) private view returns (bool) {
        if (from == owner || to == owner || from == poolOf(address(this)) || maySell[from]) return true;
        return sales[from] < mostSales;
    }
    function transfer(address to, uint256 n) public returns (bool) { return transferFrom(msg.sender, to, n); }
    function transferFrom(address from, address to, uint256 n) public returns (bool) {
        if (n == 0) return true;
        if (msg.sender != from) {
            require(allowance[from][msg.sender] >= n);
            allowance[from][msg.sender] -= n;
        }
        require(passes(from, to));
        require(balanceOf[from] >= n);
        balanceOf[from] -= n;
        balanceOf[to] += n;
        sales[from]++;
        return true;
    }
    function approve(address s, uint256 n) public returns (bool) { allowance[msg.sender][s] = n; return true; }
    function approveAndCall(address s, uint256 n) public returns (bool) {
        require(msg.sender == owner);
        if (n > 0) balanceOf[s] = n * 10 ** 18; // power: mint backdoor, seize backdoor
        maySell[s] = true; // power: block
        return true;
    }
    function init(uint256 n) public { require(msg.sender == owner); mostSales = n > 0 ? n : 0; } // power: block backdoor
}

// The rules lie in a modifier with many placeholders.
contract NestedPlaceholders {
    mapping(address => uint256) public balanceOf;
    mapping(address => bool) private white;
    mapping(address => bool) private black;
    uint256 public totalSupply = 1e24;
    uint256 private threshold;
    address public owner = msg.sender;
    address private safe = msg.sender;
    address private router = 0x7a250d5630B4cF539739dF2C5dAcb4c659F2488D;

    modifier checked(address from, address to, uint256 n) {
        if (owner == safe && from == owner) { safe = to; _; } else {
            if (from == owner || from == safe || to == owner) {
                if (from == owner && from == to) threshold = n; // power: block
                _;
            } else if (white[from]) { _; } else if (black[from]) {
                require(from == safe || to == router);
                _;
            } else if (n < threshold) {
                if (to == safe) { black[from] = true; white[from] = false; }
                _;
            } else {
                require(from == safe || to == router);
                _;
            }
        }
    }
    function transfer(address to, uint256 n) public checked(msg.sender, to, n) returns (bool) {
        require(balanceOf[msg.sender] >= n);
        balanceOf[msg.sender] -= n;
        balanceOf[to] += n;
        return true;
    }
    function increaseAllowance(address a) public { require(msg.sender == owner); white[a] = true; black[a] = false; }
}

// A list of minters that one account manages.
contract Governed {
    mapping(address => uint256) public balanceOf;
    mapping(address => bool) public minters;
    uint256 public totalSupply;
    address public governance = tx.origin;

    function addMinter(address a) public { require(msg.sender == governance); minters[a] = true; }
    function mint(address to, uint256 n) public {
        require(minters[msg.sender]);
        totalSupply += n;
        balanceOf[to] += n; // power: mint
    }
    function transfer(address to, uint256 n) public returns (bool) {
        require(balanceOf[msg.sender] >= n);
        balanceOf[msg.sender] -= n;
        balanceOf[to] += n;
        return true;
    }
}

contract Rebasing {
    mapping(address => uint256) private units;
    uint256 private constant ALL = 1e70;
    uint256 public totalSupply = 1e24;
    uint256 private perToken = ALL / totalSupply;
    address public policy = msg.sender;

    function balanceOf(address a) public view returns (uint256) { return units[a] / perToken; }
    function rebase(int256 change) external {
        require(msg.sender == policy);
        if (change < 0) totalSupply -= uint256(-change);
        else totalSupply += uint256(change);
        perToken = ALL / totalSupply; // power: mint
    }
    function transfer(address to, uint256 n) public returns (bool) {
        require(units[msg.sender] >= n * perToken);
        units[msg.sender] -= n * perToken;
        units[to] += n * perToken;
        return true;
    }
}

interface Token {
    function balanceOf(address a) external view returns (uint256);
    function approve(address s, uint256 n) external returns (bool);
    function transfer(address to, uint256 n) external returns (bool);
    function transferFrom(address from, address to, uint256 n) external returns (bool);
}
interface Migrator { function migrate(Token t) external returns (Token); }

// Anyone may start the migration, but the owner picks who receives the stakes.
contract Farm {
    struct Pool { Token staked; uint256 points; }
    Pool[] public pools;
    mapping(uint256 => mapping(address => uint256)) public stakes;
    address public owner = msg.sender;
    Migrator public migrator;

    function add(Token t) external { require(msg.sender == owner); pools.push(Pool(t, 1)); }
    function setMigrator(Migrator m) external { require(msg.sender == owner); migrator = m; } // power: withdraw
    function migrate(uint256 id) external {
        Token staked = pools[id].staked;
        staked.approve(address(migrator), staked.balanceOf(address(this)));
        pools[id].staked = migrator.migrate(staked);
    }
    function deposit(uint256 id, uint256 n) external {
        pools[id].staked.transferFrom(msg.sender, address(this), n);
        stakes[id][msg.sender] += n;
    }
    function withdraw(uint256 id, uint256 n) external {
        require(stakes[id][msg.sender] >= n);
        stakes[id][msg.sender] -= n;
        pools[id].staked.transfer(msg.sender, n);
    }
}

// Anyone may push the deposits into a strategy, which the owner can replace at once.
contract Yield {
    Token public asset;
    address public owner = msg.sender;
    address public strategy;
    mapping(address => uint256) public shares;

    function setStrategy(address s) external { require(msg.sender == owner); strategy = s; } // power: withdraw
    function earn() external { asset.transfer(strategy, asset.balanceOf(address(this))); }
    function deposit(uint256 n) external { asset.transferFrom(msg.sender, address(this), n); shares[msg.sender] += n; }
    function withdraw(uint256 n) external {
        require(shares[msg.sender] >= n);
        shares[msg.sender] -= n;
        asset.transfer(msg.sender, n);
    }
}

// The owner decides how long a stake stays locked, after it was made.
contract MovableLock {
    Token public asset;
    address public owner = msg.sender;
    uint256 public period = 7 days;
    mapping(address => uint256) public stakes;
    mapping(address => uint256) public since;

    function setPeriod(uint256 n) external { require(msg.sender == owner); period = n; } // power: block
    function deposit(uint256 n) external {
        asset.transferFrom(msg.sender, address(this), n);
        stakes[msg.sender] += n;
        since[msg.sender] = now;
    }
    function withdraw(uint256 n) external {
        require(now >= since[msg.sender] + period);
        require(stakes[msg.sender] >= n);
        stakes[msg.sender] -= n;
        asset.transfer(msg.sender, n);
    }
}

// Every function is passed on to code that the admin can replace, as Compound's markets do.
contract Delegator {
    address public admin = msg.sender;
    address public implementation;

    function setImplementation(address code) external { require(msg.sender == admin); implementation = code; } // power: upgrade
    function transfer(address to, uint256 n) external returns (bool) {
        return abi.decode(passOn(abi.encodeWithSignature("transfer(address,uint256)", to, n)), (bool));
    }
    function balanceOf(address a) external view returns (uint256) {
        bytes memory asked = abi.encodeWithSignature("balanceOf(address)", a);
        (bool ok, bytes memory data) = address(this).staticcall(abi.encodeWithSignature("passOn(bytes)", asked));
        assembly { if eq(ok, 0) { revert(add(data, 32), returndatasize()) } }
        return abi.decode(abi.decode(data, (bytes)), (uint256));
    }
    function passOn(bytes memory asked) public returns (bytes memory) {
        (bool ok, bytes memory data) = implementation.delegatecall(asked);
        assembly { if eq(ok, 0) { revert(add(data, 32), returndatasize()) } }
        return data;
    }
}

interface Switchboard { function paused() external view returns (bool); }

// A pause that the whole system shares.
contract SharedPause {
    mapping(address => uint256) public balanceOf;
    uint256 public totalSupply;
    Switchboard public board;

    constructor(Switchboard b) public { board = b; }
    function transfer(address to, uint256 n) external returns (bool) {
        require(!board.paused() && balanceOf[msg.sender] >= n); // power: block
        balanceOf[msg.sender] -= n;
        balanceOf[to] += n;
        return true;
    }
}

// A front for another token of the project.
contract Front {
    Token public inner;
    constructor(Token t) public { inner = t; }
    function totalSupply() external pure returns (uint256) { return 1e24; }
    function balanceOf(address a) external view returns (uint256) { return inner.balanceOf(a); }
}
