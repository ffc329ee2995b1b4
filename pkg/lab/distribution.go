package lab

import "math"

// studentT returns the quantile of Student's t that leaves 2.5% on each side.
func studentT(freedom int) float64 {
	if freedom > 200 { // Fisher's expansion, good to ten digits here
		const z, z2 = z95, z95 * z95
		v := float64(freedom)
		return z * (1 + ((z2+1)/4+((5*z2*z2+16*z2+3)/96+((((3*z2+19)*z2+17)*z2-15)/384+((((79*z2+776)*z2+1482)*z2-1920)*z2-945)/92160/v)/v)/v)/v)
	}
	low, high := z95, 13.0
	for range 50 {
		if middle := (low + high) / 2; studentWithin(middle, freedom) < 0.95 {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

// studentWithin is the chance of a value from -t to t (Abramowitz and Stegun, 26.7.3 and 26.7.4).
func studentWithin(t float64, freedom int) float64 {
	angle := math.Atan(t / math.Sqrt(float64(freedom)))
	sin, cos := math.Sincos(angle)
	sum, term := 0.0, 1.0
	for k := freedom % 2; k < freedom; k += 2 {
		sum += term
		term *= cos * cos * float64(k+1) / float64(k+2)
	}
	if freedom%2 == 0 {
		return sin * sum
	}
	return (angle + sin*cos*sum) * 2 / math.Pi
}

// chiSquareAbove is the chance of a value above x (Abramowitz and Stegun, 26.4.4 and 26.4.5).
func chiSquareAbove(x float64, freedom int) float64 {
	if x <= 0 {
		return 1
	}
	p := 0.0
	if freedom%2 == 1 {
		p = math.Erfc(math.Sqrt(x / 2))
	}
	for k := freedom % 2; k < freedom; k += 2 {
		logGamma, _ := math.Lgamma(float64(k)/2 + 1)
		p += math.Exp(float64(k)/2*math.Log(x/2) - x/2 - logGamma)
	}
	return min(p, 1)
}

func logChoose(n, k int) float64 {
	logFactorial := func(x int) float64 {
		value, _ := math.Lgamma(float64(x + 1))
		return value
	}
	return logFactorial(n) - logFactorial(k) - logFactorial(n-k)
}
