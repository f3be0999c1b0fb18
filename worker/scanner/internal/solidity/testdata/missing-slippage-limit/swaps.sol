pragma solidity ^0.8.20;

import {IRouter, ISwapRouter, ICurvePool, IERC20, IUniswapV3Pool, TickMath} from "./absent.sol";

interface IZap {
    function zapIn(uint256 amount, uint256 minShares) external returns (uint256);
    function register(uint256 minStake) external;
}

contract Swaps {
    uint256 constant ANY = 0;
    IRouter router;
    ISwapRouter v3;
    ICurvePool curve;
    IZap zap;
    IERC20 token;
    address[] path;

    function zero(uint256 amount, uint256 deadline) external {
        router.swapExactTokensForTokens(amount, 0, path, msg.sender, deadline); // want high `swapExactTokensForTokens`
        router.swapExactETHForTokens{value: amount}(1, path, msg.sender, deadline); // want `swapExactETHForTokens`
        router.removeLiquidity(path[0], path[1], amount, 0, 0, msg.sender, deadline); // want `removeLiquidity`
        curve.exchange(0, 1, amount, ANY); // want `exchange`
        curve.remove_liquidity_one_coin(amount, 1, 0); // want `remove_liquidity_one_coin`
        zap.zapIn(amount, 0); // want `minShares`
        router.swapTokensForExactTokens(amount, type(uint256).max, path, msg.sender, deadline); // want `swapTokensForExactTokens`
    }

    function inStruct(uint256 amount, uint256 deadline) external {
        ISwapRouter.ExactInputParams memory params = ISwapRouter.ExactInputParams({
            path: "", recipient: msg.sender, deadline: deadline, amountIn: amount, amountOutMinimum: 0
        });
        v3.exactInput(params); // want `amountOutMinimum`
    }

    function fieldLeftOut(uint256 amount) external {
        ISwapRouter.ExactInputSingleParams memory params;
        params.amountIn = amount;
        v3.exactInputSingle(params); // want `amountOutMinimum`
    }

    function onThePool(IUniswapV3Pool pool, int256 amount, uint160 limit) external {
        pool.swap(msg.sender, true, amount, TickMath.MIN_SQRT_RATIO + 1, ""); // want `sqrtPriceLimitX96`
        pool.swap(msg.sender, true, amount, limit, "");
    }

    function anyStruct(ISwapRouter other, uint256 amount) external {
        other.swap(ISwapRouter.Order({minReturn: 0, amount: amount})); // want `minReturn`
    }

    function onlyBranches(uint256 amount) external {
        uint256 out = curve.exchange(0, 1, amount, 0); // want `exchange`
        if (out > amount) path.pop();
    }

    function throughHelper(uint256 amount) external {
        _sell(amount, 0);
    }

    function _sell(uint256 amount, uint256 least) internal {
        curve.exchange(0, 1, amount, least); // want `exchange`
    }

    function quotedOnTheSpot(uint256 amount, uint256 deadline) external {
        uint256 least = router.getAmountsOut(amount, path)[1] * 99 / 100;
        router.swapExactTokensForTokens(amount, least, path, msg.sender, deadline); // want `getAmountsOut`
    }

    function limited(uint256 amount, uint256 least, uint256 deadline) external {
        router.swapExactTokensForTokens(amount, least, path, msg.sender, deadline);
        router.removeLiquidity(path[0], path[1], amount, least, 0, msg.sender, deadline);
        zap.register(0);
        curve.remove_liquidity(0, [uint256(0), 0]);
    }

    function resultChecked(uint256 amount, uint256 least) external {
        uint256 out = curve.exchange(0, 1, amount, 0);
        require(out >= least);
    }

    function balanceChecked(uint256 amount, uint256 least) external {
        uint256 before = token.balanceOf(address(this));
        curve.exchange(0, 1, amount, 0);
        if (token.balanceOf(address(this)) - before < least) revert();
    }
}

contract TaxedToken {
    IRouter router;
    address[] path;

    function transfer(address, uint256 amount) external returns (bool) {
        router.swapExactTokensForETHSupportingFeeOnTransferTokens(amount / 50, 0, path, address(this), block.timestamp); // want low `fees`
        return true;
    }
}

contract LaunchedToken {
    IRouter router;
    address[] path;
    address owner = msg.sender;
    mapping(address => uint256) public balanceOf;

    function transfer(address, uint256 amount) external returns (bool) {
        sellFees(amount / 50);
        return true;
    }

    function sellFeesByHand() external {
        require(msg.sender == owner);
        sellFees(balanceOf[address(this)]);
    }

    function sellFees(uint256 amount) private {
        router.swapExactTokensForETHSupportingFeeOnTransferTokens(amount, 0, path, address(this), block.timestamp); // want low `fees`
    }

    function launch() external payable {
        require(msg.sender == owner);
        router.addLiquidityETH{value: msg.value}(address(this), 1e24, 0, 0, owner, block.timestamp); // want low `while the pool is new`
    }
}
