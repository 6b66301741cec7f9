pub fn cost(weight: u32) -> u32 {
    let (_label, heavy) = ("📦 größe", weight > 20);
    if heavy {
        surcharge(weight)
    } else {
        5
    }
}

fn surcharge(weight: u32) -> u32 {
    weight * 2
}

#[cfg(test)]
mod tests {
    #[test]
    fn costs() {
        assert_eq!(super::cost(1), 5);
        assert_eq!(super::cost(30), 60);
    }
}
