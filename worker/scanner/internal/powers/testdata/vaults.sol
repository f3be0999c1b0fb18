// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address) external view returns (uint256);
    function approve(address, uint256) external returns (bool);
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
}

abstract contract Stake {
    address public owner = msg.sender;
    IERC20 public asset;
    mapping(address => uint256) public staked;
    uint256 public total;
    modifier onlyOwner() { require(msg.sender == owner); _; }
    function enter(uint256 n) external { asset.transferFrom(msg.sender, address(this), n); staked[msg.sender] += n; total += n; }
    function leave(uint256 n) public virtual { staked[msg.sender] -= n; total -= n; asset.transfer(msg.sender, n); }
}

contract Careful is Stake {
    uint256 public fees;
    function tip(uint256 n) external { asset.transferFrom(msg.sender, address(this), n); fees += n; }
    function rescue(IERC20 token, uint256 n) external onlyOwner { require(token != asset); token.transfer(owner, n); }
    function skim() external onlyOwner { asset.transfer(owner, asset.balanceOf(address(this)) - total); }
    function collect(uint256 n) external onlyOwner { fees -= n; asset.transfer(owner, n); }
    function refund(address who, uint256 n) external onlyOwner { staked[who] -= n; total -= n; asset.transfer(who, n); }
    function sweepEther() external onlyOwner { payable(owner).transfer(address(this).balance); }
}

contract Careless is Stake {
    function rescue(IERC20 token, uint256 n) external onlyOwner { token.transfer(owner, n); } // power: withdraw
    function migrate(address to) external onlyOwner { asset.transfer(to, asset.balanceOf(address(this))); } // power: withdraw
    function allow(address to) external onlyOwner { asset.approve(to, type(uint256).max); } // power: withdraw
    function correct(address who, uint256 n) external onlyOwner { staked[who] = n; } // power: seize
    function run(address to, bytes calldata data) external onlyOwner { (bool ok, ) = to.call(data); require(ok); } // power: upgrade
}

contract Tolled is Stake {
    bool public halted;
    uint256 public toll;
    function halt(bool v) external onlyOwner { halted = v; } // power: block
    function setToll(uint256 n) external onlyOwner { toll = n; } // power: tax
    function leave(uint256 n) public override {
        require(!halted);
        staked[msg.sender] -= n;
        asset.transfer(msg.sender, n - n * toll / 1e4);
    }
}

contract Announced is Stake {
    uint256 public due;
    function announce() external onlyOwner { due = block.timestamp + 7 days; }
    function migrate(address to) external onlyOwner {
        require(due != 0 && block.timestamp >= due);
        asset.transfer(to, asset.balanceOf(address(this))); // power: withdraw bounded
    }
}

contract EtherBank {
    address payable public owner = payable(msg.sender);
    mapping(address => uint256) public owed;
    receive() external payable { owed[msg.sender] += msg.value; }
    function leave() external { uint256 n = owed[msg.sender]; owed[msg.sender] = 0; payable(msg.sender).transfer(n); }
    function drain() external { require(msg.sender == owner); owner.transfer(address(this).balance); } // power: withdraw
}

// What is paid here is a price, and nobody expects it back.
contract Shop {
    address payable public owner = payable(msg.sender);
    mapping(address => uint256) public tickets;
    function buy() external payable { tickets[msg.sender] += msg.value; }
    function takings() external { require(msg.sender == owner); owner.transfer(address(this).balance); }
}

contract LendingPool {
    address public governor = msg.sender;
    mapping(address => mapping(address => uint256)) public supplied;
    function supply(IERC20 token, uint256 n) external { token.transferFrom(msg.sender, address(this), n); supplied[address(token)][msg.sender] += n; }
    function redeem(IERC20 token, uint256 n) external { supplied[address(token)][msg.sender] -= n; token.transfer(msg.sender, n); }
    function lend(IERC20 token, address to, uint256 n) external { require(msg.sender == governor); token.transfer(to, n); } // power: withdraw
}

contract StandardVault is ERC4626, Ownable {
    function invest(address to, uint256 n) external onlyOwner { IERC20(asset()).transfer(to, n); } // power: withdraw
    function rescue(address token, uint256 n) external onlyOwner { require(token != asset()); IERC20(token).transfer(owner(), n); }
}

contract Proxy {
    address public admin = msg.sender;
    address public code;
    function point(address to) external { require(msg.sender == admin); code = to; } // power: upgrade
    fallback() external payable { (bool ok, ) = code.delegatecall(msg.data); require(ok); }
}

contract FarmWithAnEntryFee {
    address owner = msg.sender;
    IERC20 token;
    uint256 fee;
    mapping(address => uint256) staked;
    function setFee(uint256 n) external { require(msg.sender == owner && n <= 10000); fee = n; } // power: tax
    function deposit(uint256 n) external {
        token.transferFrom(msg.sender, address(this), n);
        uint256 cut = n * fee / 10000;
        token.transfer(owner, cut);
        staked[msg.sender] += n - cut;
    }
    function withdraw(uint256 n) external { staked[msg.sender] -= n; token.transfer(msg.sender, n); }
}

contract ApprovesItsOwner is Stake {
    function prepare() external onlyOwner { asset.approve(owner, type(uint256).max); } // power: withdraw
}

contract FeeThatCanBeAll {
    address payable private collector = payable(msg.sender);
    mapping(address => uint256) held;
    function put(address referrer) external payable {
        collector.transfer(referrer == collector ? address(this).balance : msg.value / 100); // power: withdraw
        held[msg.sender] += msg.value;
    }
    function take(uint256 n) external { held[msg.sender] -= n; payable(msg.sender).transfer(n); }
}

contract FixedStakes {
    address payable owner = payable(msg.sender);
    uint256 stake = 1 ether;
    mapping(address => bool) joined;
    function join() external payable { require(msg.value == stake && !joined[msg.sender]); joined[msg.sender] = true; }
    function leave() external { require(joined[msg.sender]); joined[msg.sender] = false; payable(msg.sender).transfer(stake); }
    function spend(uint256 n) external { require(msg.sender == owner); owner.transfer(n); } // power: withdraw
}

contract Custodian {
    address owner = msg.sender;
    mapping(address => uint256) held;
    receive() external payable { held[msg.sender] += msg.value; }
    function repay(address payable a, uint256 n) external { require(msg.sender == owner); held[a] -= n; a.transfer(n); } // power: block
}

contract TakesInOtherWords is Stake {
    function half() external onlyOwner { asset.transfer(owner, asset.balanceOf(address(this)) / 2); } // power: withdraw
    function whole(uint256 n) external onlyOwner { asset.transfer(owner, n * 1e18); } // power: withdraw
    function booked() external onlyOwner { asset.transfer(owner, total); } // power: withdraw
    function credit(address a, uint256 n) external onlyOwner { staked[a] += n; } // power: withdraw
}

contract SetsWhatIsOwed is Stake {
    function setTotal(uint256 n) external onlyOwner { total = n; }
    function skim() external onlyOwner { asset.transfer(owner, asset.balanceOf(address(this)) - total); } // power: withdraw
}

contract ChangesTheAsset is Stake {
    function setAsset(IERC20 a) external onlyOwner { asset = a; } // power: block
    function rescue(IERC20 stray, uint256 n) external onlyOwner { require(stray != asset); stray.transfer(owner, n); } // power: withdraw
}

contract OwnerLeavesForFree is Stake {
    function leave(uint256 n) public override {
        if (msg.sender != owner) staked[msg.sender] -= n; // power: withdraw
        asset.transfer(msg.sender, n);
    }
}

contract InvestsMost is Stake {
    address strategy;
    address collector;
    function setStrategy(address a) external onlyOwner { strategy = a; } // power: withdraw
    function setCollector(address a) external onlyOwner { collector = a; }
    function invest() external { asset.transfer(strategy, asset.balanceOf(address(this)) * 95 / 100); }
    function charge() external { asset.transfer(collector, asset.balanceOf(address(this)) / 1000); }
}

contract RationsWithdrawals is Stake {
    uint256 most = 1e30;
    uint256 opensAt;
    uint256 kept = 99;
    function setMost(uint256 n) external onlyOwner { most = n; } // power: block
    function setOpening(uint256 t) external onlyOwner { opensAt = t; } // power: block
    function setKept(uint256 n) external onlyOwner { kept = n; } // power: tax
    function leave(uint256 n) public override {
        require(n <= most && block.timestamp >= opensAt);
        staked[msg.sender] -= n;
        asset.transfer(msg.sender, n);
    }
    function leaveEarly(uint256 n) external { staked[msg.sender] -= n; asset.transfer(msg.sender, n * kept / 100); }
}

contract ListsWhoMayLeave is Stake {
    mapping(address => bool) mayLeave;
    function list(address a, bool v) external onlyOwner { mayLeave[a] = v; } // power: block
    function leave(uint256 n) public override { require(mayLeave[msg.sender]); super.leave(n); }
}

contract IsWiredOnce is Stake {
    function wire(IERC20 a) external onlyOwner { asset = a; owner = address(0); }
}
